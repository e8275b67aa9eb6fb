package region

import (
	"bytes"
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/drawing"
	"github.com/parlour/parlour/rules/region/figure"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// How many of a file's figures are marked as the largest, drawn besides those, and sent to the editor.
const (
	areaMarked = 5
	areaDrawn  = 30
	areaListed = 300
)

var calculator = &boards.Tool{
	Path:    "/area",
	Limit:   4_000_000,
	Example: "Circle,2\nRect,3,4\nTriangle,3,4,5",
	Read:    calculate,
}

func calculate(lang *i18n.Lang, text []byte, chosen url.Values) (templ.Component, error) {
	summary, err := figure.Read(bytes.NewReader(text), figure.Keep{Largest: areaMarked, First: areaListed})
	if fault, ok := errors.AsType[*figure.LineError](err); ok {
		return nil, fault.Refusal(func(cause *rules.Refusal) string { return lang.Refusal("region", cause) })
	}
	if err != nil {
		return nil, err
	}
	if chosen.Get("part") == "figures" {
		return areaList(summary), nil
	}
	return areaFindings(lang, summary, sketchOf(lang, summary)), nil
}

// areaSketch is the picture of a file.
type areaSketch struct {
	drawing.Drawing
	square  legend
	legends []legend
}

// sketchOf draws the first figures and the largest, wherever those stand, in file order.
func sketchOf(lang *i18n.Lang, summary figure.Summary) (sketch areaSketch) {
	entries := slices.Concat(summary.First[:min(areaDrawn, len(summary.First))], summary.Largest)
	slices.SortFunc(entries, func(a, b figure.Entry) int { return a.Line - b.Line })
	var figures []figure.Figure
	for _, entry := range slices.Compact(entries) {
		area, place := entry.Figure.Area(), slices.Index(summary.Largest, entry)+1
		spoken := lang.T("region.tool.figure", "figure", entry.Figure.String(), "area", figure.FormatArea(area))
		if place > 0 {
			spoken += " " + lang.T("region.tool.place", "place", place)
		}
		figures = append(figures, entry.Figure)
		sketch.legends = append(sketch.legends, legend{remark: briefArea(area), place: place, spoken: spoken})
	}
	sketch.Drawing = drawing.Lay(figures)
	side := strconv.FormatFloat(sketch.Side, 'g', -1, 64)
	sketch.square = legend{remark: briefArea(sketch.Side * sketch.Side), spoken: lang.T("region.tool.square", "side", side)}
	return sketch
}

// briefArea is short enough to stand under a shape.
func briefArea(area float64) string {
	switch {
	case area < 1e-3 || area >= 1e6:
		return strconv.FormatFloat(area, 'e', 0, 64)
	case area >= 100:
		return strconv.FormatFloat(area, 'f', 0, 64)
	default:
		return strconv.FormatFloat(area, 'g', 3, 64)
	}
}
