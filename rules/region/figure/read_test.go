package figure

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"

	"github.com/parlour/parlour/rules"
)

const (
	clean   = "Rect,1.5,8\nCircle,0.75\nTriangle,5,12,13\n"
	russian = "Прямоугольник;1,5;8\r\nкруг;0,75\r\nТРЕУГОЛЬНИК;5;12;13\r\n"
)

func encoded(as encoding.Encoding, text string) string {
	text, err := as.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return text
}

// saved holds the clean file as people save it, and the lines of its titles.
var saved = map[string]struct {
	text   string
	titles []int
}{
	"clean":        {text: clean},
	"no last end":  {text: strings.TrimSpace(clean)},
	"old Mac":      {text: strings.ReplaceAll(clean, "\n", "\r")},
	"DOS":          {text: encoded(charmap.CodePage866, russian) + "\x1a"},
	"Windows-1251": {text: encoded(charmap.Windows1251, russian)},
	"UTF-16":       {text: encoded(utf.UTF16(utf.LittleEndian, utf.UseBOM), "Rect\t1.5\t8\t\r\nCircle\t0.75\t\t\r\nTriangle\t5\t12\t13\r\n")},
	"Serbian":      {text: "Pravougaonik 1,5 8\nКруг 0,75\ntrougao 5 12 13\n"},
	"quoted":       {text: "\"# in feet, roughly\",,\n\"Rect\",\"1,5\",\"8\"\n\"Circle\",\"0,750\"\n\"Triangle,5,12,13\"\n"},
	"spreadsheet":  {"\ufeffsep=;\r\nShape;Side 1;Side 2\r\nRect;1,500;8;\r\n;;;\r\nCircle;0,75;;\r\nTriangle;5;12;13\r\n", []int{1, 2}},
	"typed":        {"\nGarden, plot 12\nSaved 2024-03-01\n# metres\n rectangle, 1.5, 8 # path\n\n// pond\n circle, .75\n triangle, 5, 12, 13\n\n", []int{2, 3}},
	"joined":       {"Shape,A\nRect,1.5,8\n\ufeffShape,A\nCircle,0.75\nTriangle,5,12,13\n", []int{1}},
}

func TestSavedFilesReadLikeACleanOne(t *testing.T) {
	want := []Figure{Rect{1.5, 8}, Circle{0.75}, Triangle{5, 12, 13}}
	for name, file := range saved {
		summary, err := Read(iotest.OneByteReader(strings.NewReader(file.text)), Keep{First: 9})
		var figures []Figure
		for _, entry := range summary.First {
			figures = append(figures, entry.Figure)
		}
		var titles []int
		for _, title := range summary.Titles {
			titles = append(titles, title.Line)
		}
		if !slices.Equal(figures, want) || summary.Total != Total(want) || !slices.Equal(titles, file.titles) {
			t.Errorf("%s: %+v, %v", name, summary, err)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	var essay strings.Builder
	for i := range maxTitles + 1 {
		fmt.Fprintf(&essay, "Chapter%d\n", i)
	}
	for text, want := range map[string]string{
		"Circle,1\r\n\r\nCircle,7,5\r\n":   "3 figure-circle-comma",
		"Trinagle,3,4,5\nCircle,1":         "1 figure-misspelt",
		"Hexagon,4\nCircle,1":              "1 figure-unknown",
		"Hexagon 4cm\nCircle,1":            "1 figure-unknown",
		"Circle,2\nRect,#N/A,4":            "2 figure-not-number",
		"Rect;3;#DIV/0!":                   "1 figure-not-number",
		"Hexagon(a=4)\nCircle,1":           "1 figure-or-title",
		"Big circle, radius 4\nCircle,1":   "1 figure-or-title",
		"A,Shape\n2,Circle":                "2 figure-name-first",
		"Circle,two\nCircle,1":             "1 figure-not-number",
		"Circle,1\nHexagon\n":              "2 figure-unknown",
		"Circle,1\n#REF!,3,4\n":            "2 figure-unknown",
		"Circle,1\n#2 Circle 4\n":          "2 figure-unknown",
		"Circle,1#5":                       "1 figure-not-number",
		"Circle;1\nCircle;1.250\nKrug;2,5": "2 figure-thousands",
		"Circle;1,250\nCircle;2.5":         "1 figure-thousands",
		"PK\x03\x04 a workbook\nCircle,1":  "1 figure-not-text",
		essay.String():                     "21 figure-unknown",

		"Circle,1\n#" + strings.Repeat("x", MaxLine): "2 figure-long-line",
	} {
		summary, err := Read(strings.NewReader(text), Keep{})
		fault, ok := errors.AsType[*LineError](err)
		if !ok || fmt.Sprint(fault.Line, " ", rules.CodeOf(err)) != want || summary.Total != 0 {
			t.Errorf("%.40q gives %v and a total of %g, want %s", text, err, summary.Total, want)
		}
	}
}

func TestLargestAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for top := range 60 {
		var text strings.Builder
		for range 1 + random.IntN(200) {
			fmt.Fprintf(&text, "Rect,%d,%d\n", 1+random.IntN(6), 1+random.IntN(6))
		}
		summary, err := Read(strings.NewReader(text.String()), Keep{Largest: top, First: 200})
		want := summary.First
		slices.SortStableFunc(want, func(a, b Entry) int { return cmp.Compare(b.Figure.Area(), a.Figure.Area()) })
		if want = want[:min(top, len(want))]; err != nil || !slices.Equal(summary.Largest, want) {
			t.Fatalf("top %d: %v, want %v (%v)", top, summary.Largest, want, err)
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestLimits(t *testing.T) {
	line := &endless{text: strings.Repeat("9", 100)}
	if _, err := Read(line, Keep{}); rules.CodeOf(err) != "figure-long-line" || line.read > 2*MaxLine {
		t.Errorf("an endless line gives %v after %d bytes", err, line.read)
	}
	if _, err := Read(strings.NewReader(fmt.Sprintf("%-*s\r\n", MaxLine, "Circle,1")), Keep{}); err != nil {
		t.Errorf("the longest line gives %v", err)
	}
	if _, err := Read(&sizeGuard{&endless{text: clean}, MaxSize - 1000}, Keep{}); rules.CodeOf(err) != "figure-large-file" {
		t.Errorf("an endless file gives %v", err)
	}
	if _, err := Read(strings.NewReader("Title\n# and nothing else\n"), Keep{}); rules.CodeOf(err) != "figure-none" {
		t.Errorf("a file without figures gives %v", err)
	}
}

func TestAFailedReadIsNotBlamedOnALine(t *testing.T) {
	src := io.MultiReader(strings.NewReader(clean+"Rect,3"), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := Read(src, Keep{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// heapAtEnd is an empty reader that notes the live heap, while the reader's state is still in use.
type heapAtEnd struct{ bytes uint64 }

func (h *heapAtEnd) Read([]byte) (int, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	h.bytes = stats.HeapAlloc
	return 0, io.EOF
}

func TestMemoryDoesNotGrowWithTheFile(t *testing.T) {
	var short, long heapAtEnd
	for copies, heap := range map[int]*heapAtEnd{5_000: &short, 50_000: &long} {
		src := io.MultiReader(io.LimitReader(&endless{text: clean}, int64(copies*len(clean))), heap)
		if summary, err := Read(src, Keep{Largest: 5}); summary.Count != 3*copies {
			t.Fatalf("read %d figures: %v", summary.Count, err)
		}
	}
	if long.bytes > short.bytes+100_000 {
		t.Errorf("the heap grew from %d to %d bytes", short.bytes, long.bytes)
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range saved {
		f.Add(file.text)
	}
	f.Add("\x1b[2J\nCircle;1 234,5e1\n")
	f.Fuzz(func(t *testing.T, text string) {
		summary, err := Read(strings.NewReader(text), Keep{Largest: 2, First: len(text)})
		shown := fmt.Sprint(summary.Titles)
		if err != nil {
			refusal, ok := errors.AsType[*rules.Refusal](err)
			if !ok {
				t.Fatalf("%v is no refusal", err)
			}
			shown = fmt.Sprint(refusal.Args)
		}
		if strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("would show %q", shown)
		}
		var figures []Figure
		for _, entry := range summary.First {
			again, err := Parse(entry.Figure.Line())
			if area := entry.Figure.Area(); again != entry.Figure || area <= 0 || math.IsInf(area, 0) {
				t.Fatalf("%v of area %g reads back as %v, %v", entry.Figure, area, again, err)
			}
			figures = append(figures, again)
		}
		if summary.Count != len(figures) || summary.Total != Total(figures) {
			t.Errorf("%+v does not add up", summary)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const block = 10_000
	random := rand.New(rand.NewPCG(5, 6))
	var text strings.Builder
	for i := range block {
		length := func() float64 { return float64(5000+random.IntN(5000)) / 100 }
		fmt.Fprintln(&text, kind(1+i%3).with([3]float64{length(), length(), length()}).Line())
	}
	for _, lines := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				src := io.LimitReader(&endless{text: text.String()}, int64(lines/block*text.Len()))
				if summary, err := Read(src, Keep{Largest: 5}); summary.Count != lines {
					b.Fatalf("read %d figures: %v", summary.Count, err)
				}
			}
			b.ReportMetric(float64(b.N*lines)/b.Elapsed().Seconds(), "lines/s")
		})
	}
}

func TestASquareIsARectangleOfOneLength(t *testing.T) {
	if summary, err := Read(strings.NewReader("Square metres\nSquare,2"), Keep{}); err != nil || summary.Count != 1 {
		t.Errorf("under a title: %+v (%v)", summary, err)
	}
	for _, line := range []string{"square 2,5", "КВАДРАТ;2,5", "Kvadrat,2.5"} {
		if got, err := Parse(line); got != (Rect{2.5, 2.5}) || err != nil {
			t.Errorf("%s is %v (%v)", line, got, err)
		}
	}
}
