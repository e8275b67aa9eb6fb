package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region/figure"
	"github.com/parlour/parlour/web/i18n"
)

// maxTop bounds the memory that the command can be asked to use.
const maxTop = 1_000_000

type areaCommand struct {
	File string `arg:"" optional:"" default:"figures.txt" help:"The file of figures, or - for standard input (default: ${default})."`
	Top  int    `default:"5" placeholder:"N" help:"How many of the largest to list (default: ${default})."`
	JSON bool   `help:"Print JSON, at full precision."`
}

func (areaCommand) Help() string {
	return fmt.Sprintf(`The file has one figure a line:

	Circle,2          radius
	Rect,3,4          width, height
	Triangle,3,4,5    three sides

It may be as a spreadsheet saves it. It may hold %d GB, in lines of up to %d bytes.

Examples:

	parlour area garden.csv --top 3
	echo Circle,2 | parlour area - --json`, figure.MaxSize/1_000_000_000, figure.MaxLine)
}

func (c areaCommand) Validate() error {
	if c.Top < 0 || c.Top > maxTop {
		return fmt.Errorf("--top must be from 0 to %d", maxTop)
	}
	return nil
}

func (c areaCommand) Run(std streams) error {
	summary, err := c.read(std)
	if err != nil {
		return explainFigures(err)
	}
	for _, title := range summary.Titles {
		fmt.Fprintf(std.err, "parlour: line %d: passed over as a title or header: %s\n", title.Line, title.Text)
	}
	if c.JSON {
		return writeAreasAsJSON(std.out, summary)
	}
	return writeAreas(std.out, summary)
}

func (c areaCommand) read(std streams) (figure.Summary, error) {
	src, size := std.in, int64(0)
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return figure.Summary{}, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return figure.Summary{}, err
		}
		src, size = file, info.Size()
	}
	if err := figure.CheckSize(size); err != nil {
		return figure.Summary{}, err
	}
	if isTerminal(std.err) {
		meter := newProgress(src, size, std.err)
		defer meter.erase()
		src = meter
	}
	return figure.Read(src, figure.Keep{Largest: c.Top})
}

// explainFigures puts a refusal into words, after its line if it has one.
func explainFigures(err error) error {
	refusal, ok := errors.AsType[*rules.Refusal](err)
	if !ok {
		return err
	}
	sentence := i18n.Match("en").Refusal("region", refusal)
	first, size := utf8.DecodeRuneInString(sentence)
	cause := string(unicode.ToLower(first)) + sentence[size:]
	if fault, ok := errors.AsType[*figure.LineError](err); ok {
		return fmt.Errorf("line %d: %s", fault.Line, cause)
	}
	return errors.New(cause)
}

func writeAreas(out io.Writer, summary figure.Summary) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Figures: %d\nTotal area: %.13g\n", summary.Count, summary.Total)
	width := 0
	for _, entry := range summary.Largest {
		width = max(width, len(figure.FormatArea(entry.Figure.Area())))
	}
	if len(summary.Largest) > 0 {
		fmt.Fprintln(table, "Largest:")
	}
	for i, entry := range summary.Largest {
		fmt.Fprintf(table, "  %d.\t%v\t%*s\tline %d\n", i+1, entry.Figure, width, figure.FormatArea(entry.Figure.Area()), entry.Line)
	}
	return table.Flush()
}

func writeAreasAsJSON(out io.Writer, summary figure.Summary) error {
	type item struct {
		Figure string  `json:"figure"`
		Area   float64 `json:"area"`
		Line   int     `json:"line"`
	}
	largest := make([]item, len(summary.Largest))
	for i, entry := range summary.Largest {
		largest[i] = item{entry.Figure.String(), entry.Figure.Area(), entry.Line}
	}
	return json.NewEncoder(out).Encode(struct {
		Count   int     `json:"count"`
		Total   float64 `json:"total"`
		Largest []item  `json:"largest"`
	}{summary.Count, summary.Total, largest})
}
