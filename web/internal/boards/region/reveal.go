package region

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules/region"
	"github.com/parlour/parlour/web/internal/boards"
)

const (
	// The line is cut into so many bins, and the estimates in each are stacked.
	lineBins = 30
	maxStack = 8
	// farthest is where the line ends, in multiples of the truth, so that a wild guess does not squeeze the rest.
	farthest = 3
)

func roundBoard(o *quiz.Overview) region.Board { return o.Board.(region.View).Sides[0].Puzzle }

// lastTotal returns the estimate that counts, if the guesser gave any.
func lastTotal(attempt quiz.Attempt) (total float64, given bool) {
	for _, move := range slices.Backward(attempt.Moves) {
		if number, isTotal := strings.CutPrefix(move.Text, "total "); isTotal {
			total, err := strconv.ParseFloat(number, 64)
			return total, err == nil
		}
	}
	return 0, false
}

// numberLine has everybody's estimate and the truth.
type numberLine struct {
	truth, low, high float64
	// cut says that some estimates lie beyond high, and are drawn at it.
	cut bool
	// closest has the attempts that gave an estimate, the closest first, and totals has those estimates.
	closest []quiz.Attempt
	totals  []float64
}

func newNumberLine(truth float64, attempts []quiz.Attempt) numberLine {
	type estimate struct {
		attempt int
		total   float64
	}
	var estimates []estimate
	for i, attempt := range attempts {
		if total, given := lastTotal(attempt); given {
			estimates = append(estimates, estimate{i, total})
		}
	}
	slices.SortStableFunc(estimates, func(a, b estimate) int { return cmp.Compare(math.Abs(a.total-truth), math.Abs(b.total-truth)) })
	line := numberLine{truth: truth, low: truth * 0.9, high: truth * 1.1}
	for _, e := range estimates {
		line.closest, line.totals = append(line.closest, attempts[e.attempt]), append(line.totals, e.total)
		line.low, line.high = min(line.low, e.total), max(line.high, e.total)
	}
	// Round ends, which do not tell where the truth will land.
	line.cut, line.high = line.high > farthest*truth, min(line.high, farthest*truth)
	step := math.Pow(10, math.Floor(math.Log10((line.high-line.low)/2)))
	line.low, line.high = math.Floor(line.low/step)*step, math.Ceil(line.high/step)*step
	line.cut = line.cut && slices.Max(line.totals) > line.high
	return line
}

// place is from 0 at the line's left end to 1 at its right.
func (l numberLine) place(total float64) float64 {
	return (min(total, l.high) - l.low) / (l.high - l.low)
}

func (l numberLine) x(total float64) string { return boards.Share(l.place(total), 1) }

// stacks returns how many dots stand on each bin, and the most estimates that one dot stands for.
func (l numberLine) stacks() (dots [lineBins + 1]int, perDot int) {
	for _, total := range l.totals {
		dots[int(math.Round(l.place(total)*lineBins))]++
	}
	perDot = max(1, (slices.Max(dots[:])+maxStack-1)/maxStack)
	for i, n := range dots {
		dots[i] = (n + perDot - 1) / perDot
	}
	return dots, perDot
}

// outermostFirst orders the estimates so that their labels, which point inwards and are each a line lower,
// seldom cross a stem.
func (l numberLine) outermostFirst() []float64 {
	return slices.SortedFunc(slices.Values(l.totals), func(a, b float64) int {
		return cmp.Compare(math.Abs(l.place(b)-0.5), math.Abs(l.place(a)-0.5))
	})
}

func ems(length float64) string { return strconv.FormatFloat(length, 'f', 2, 64) + "em" }

func short(s boards.Scene, total float64) string {
	if total <= 0 {
		return "0"
	}
	return localized(s.Lang, significant(total, 4))
}
