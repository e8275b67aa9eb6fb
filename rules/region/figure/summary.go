package figure

import (
	"cmp"
	"slices"
)

// Keep says how many of a file's figures a [Summary] lists.
type Keep struct{ Largest, First int }

// Summary is what a file of figures comes to.
type Summary struct {
	Count int
	Total float64
	// Largest has the largest first, and equal areas in file order.
	Largest []Entry
	// First holds the figures that open the file.
	First []Entry
	// Titles lists what was passed over, apart from comments. Show them to the file's owner.
	Titles []Title
}

// Entry is a figure and the line that it stands on.
type Entry struct {
	Figure Figure
	Line   int
}

// Title is a title or header, and the first line that it stands on.
type Title struct {
	// Text is short and has no control codes.
	Text string
	Line int
}

// tally builds a summary one figure at a time.
type tally struct {
	Summary
	keep Keep
	sum  sum
	// bar is the area to beat for a place among the largest.
	bar float64
}

func (t *tally) add(entry Entry) {
	area := entry.Figure.Area()
	t.Count++
	t.sum.add(area)
	if len(t.First) < t.keep.First {
		t.First = append(t.First, entry)
	}
	if area > t.bar && t.keep.Largest > 0 {
		// Ranking in batches keeps a file in rising order cheap, however many are kept.
		if t.Largest = append(t.Largest, entry); len(t.Largest)/2 >= t.keep.Largest {
			t.rank()
		}
	}
}

func (t *tally) rank() {
	slices.SortFunc(t.Largest, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Figure.Area(), a.Figure.Area()), a.Line-b.Line)
	})
	if n := t.keep.Largest; n > 0 && len(t.Largest) > n {
		t.Largest, t.bar = t.Largest[:n], t.Largest[n-1].Figure.Area()
	}
}

func (t *tally) finish() Summary {
	t.rank()
	t.Total = t.sum.value()
	return t.Summary
}
