package region

import (
	"bytes"
	"context"
	"errors"
	"sync"

	"github.com/a-h/templ"
)

var errNotARegion = errors.New("the drawing is not one element that leads with an id")

// Draw renders a component, which must be one region.
func Draw(component templ.Component) (*Region, error) {
	s := sheets.Get().(*sheet)
	defer s.release()
	// Not a request's context: one that was cancelled would render nothing, for everybody.
	if err := component.Render(context.Background(), s); err != nil {
		return nil, err
	}
	s.parse()
	if len(s.found) != 1 || string(bytes.TrimSpace(s.shells)) != hole {
		return nil, errNotARegion
	}
	return s.found[0], nil
}

// sheet takes what a component writes.
type sheet struct {
	bytes.Buffer
	// ready holds a region for each hole that a [Memo] has written.
	ready []*Region

	// While parsing, these are stacks: the elements that are open, and their shells and inner
	// regions so far.
	open   []opening
	shells []byte
	found  []*Region
}

// opening is where a region began: how deep in the HTML, and at which heights of the stacks.
type opening struct{ depth, shells, found int }

var sheets = sync.Pool{New: func() any { return new(sheet) }}

func (s *sheet) release() {
	s.Reset()
	s.ready, s.open, s.shells, s.found = s.ready[:0], s.open[:0], s.shells[:0], s.found[:0]
	sheets.Put(s)
}

func (s *sheet) parse() {
	html, ready := s.Bytes(), s.ready
	depth, copied := 0, 0
	copyTo := func(end int) { s.shells, copied = append(s.shells, html[copied:end]...), end }
	for at := 0; ; {
		skip := bytes.IndexByte(html[at:], '<')
		if skip < 0 {
			copyTo(len(html))
			return
		}
		start := at + skip
		at = start + bytes.IndexByte(html[start:], '>') + 1
		inside := html[start+1 : at-1]
		if len(inside) == 0 {
			s.found, ready = append(s.found, ready[0]), ready[1:]
			continue
		}
		if inside[0] != '/' {
			tag, attributes, _ := bytes.Cut(inside, []byte(" "))
			if bytes.HasPrefix(attributes, []byte(`id="`)) {
				copyTo(start)
				s.open = append(s.open, opening{depth, len(s.shells), len(s.found)})
			}
			if depth++; !isVoid(string(tag)) {
				continue
			}
		}
		depth--
		if top := len(s.open) - 1; top >= 0 && s.open[top].depth == depth {
			copyTo(at)
			from := s.open[top]
			closed := newRegion(s.shells[from.shells:], s.found[from.found:])
			s.open, s.shells, s.found = s.open[:top], append(s.shells[:from.shells], hole...), append(s.found[:from.found], closed)
		}
	}
}
