package main

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// unmeasured stands for a figure that a candidate does not have.
var unmeasured = math.NaN()

// row is one line of the report.
type row struct {
	label, unit string
	target      *target // nil for a figure that only informs
}

// target is the most that Parlour's figure may be: a factor of some base, plus an allowance.
type target struct {
	text   string
	factor float64
	// base and allowance are optional, and give NaN if what they need was not measured.
	base, allowance func(r result, candidate string, row int) float64
}

func atMost(limit float64) *target { return &target{text: fmt.Sprintf("≤ %g", limit), factor: limit} }

// times compares with another candidate's figure in the same row.
func times(factor float64, other string) *target {
	return &target{
		text: fmt.Sprintf("≤ %g× %s", factor, other), factor: factor,
		base: func(r result, _ string, row int) float64 { return r.median(other, row) },
	}
}

// result is an experiment's figures, by candidate, run and row.
type result struct {
	experiment
	runs map[string][][]float64
}

func (r result) figures(candidate string, row int) (figures []float64) {
	for _, run := range r.runs[candidate] {
		figures = append(figures, run[row])
	}
	return figures
}

func (r result) median(candidate string, row int) float64 {
	return quantile(r.figures(candidate, row), 0.5)
}

// quantile is by nearest rank, and NaN of nothing.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return unmeasured
	}
	return slices.Sorted(slices.Values(values))[int(math.Ceil(q*float64(len(values))))-1]
}

// judge holds a candidate's figure against the row's target.
func (r result) judge(candidate string, row int) (ratio, verdict string, missed bool) {
	t, figure := r.rows[row].target, r.median(candidate, row)
	limit := t.factor
	if t.base != nil {
		base := t.base(r, candidate, row)
		limit, ratio = limit*base, fmt.Sprintf("%.2f×", figure/base)
	}
	if t.allowance != nil {
		limit += t.allowance(r, candidate, row)
	}
	switch {
	case math.IsNaN(limit), math.IsNaN(figure):
		return "", "not judged", false
	case figure <= limit:
		return ratio, "met", false
	case slices.Min(r.figures(candidate, row)) <= limit:
		return ratio, "MISSED, though not in every run", true
	default:
		return ratio, "MISSED", true
	}
}

// report prints the table, and reports whether every target that could be judged was met.
func (rn *runner) report(out io.Writer, results []result) (met bool) {
	fmt.Fprintf(out, "\n%s/%s, %d CPUs, %s; medians of %d; scale %g\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), rn.runs, rn.scale)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	heading := []string{"", ""}
	for _, s := range rn.candidates {
		heading = append(heading, s.name)
	}
	fmt.Fprintln(table, strings.Join(append(heading, "ratio", "target", ""), "\t"))

	met = true
	for _, r := range results {
		for i, row := range r.rows {
			cells := []string{row.label, row.unit}
			for _, s := range rn.candidates {
				cells = append(cells, rounded(r.median(s.name, i)))
			}
			if row.target == nil {
				cells = append(cells, "", "", "")
			} else {
				ratio, verdict, missed := r.judge(parlourName, i)
				cells, met = append(cells, ratio, row.target.text, verdict), met && !missed
			}
			fmt.Fprintln(table, strings.Join(cells, "\t"))
		}
	}
	return met
}

func (e experiment) describe(figures []float64) string {
	parts := make([]string, len(figures))
	for i, figure := range figures {
		parts[i] = rounded(figure) + " " + e.rows[i].unit
	}
	return strings.Join(parts, ", ")
}

func rounded(figure float64) string {
	switch {
	case math.IsNaN(figure):
		return "-"
	case figure >= 100:
		return fmt.Sprintf("%.0f", figure)
	case figure >= 10:
		return fmt.Sprintf("%.1f", figure)
	default:
		return fmt.Sprintf("%.2f", figure)
	}
}

func millis(d time.Duration) float64 { return d.Seconds() * 1e3 }

func microsEach(total time.Duration, items int) float64 {
	return total.Seconds() * 1e6 / float64(items)
}
