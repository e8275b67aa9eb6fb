package htmldiff

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/a-h/templ"
)

var (
	errNotAFragment = errors.New("the HTML is not one element that leads with an id")
	errUnfilled     = errors.New("a slot is outside any Fill")
)

// drawing is not a request's context: one that was cancelled would render nothing, for everybody. It is
// shared, so a template must not use templ's scripts, styles or once handles, which it would remember.
var drawing = templ.InitializeContext(context.Background())

// Draw renders a component, which must be one fragment.
func Draw(component templ.Component) (*Fragment, error) {
	f, err := draw(component)
	if err == nil && f.open != nil {
		return nil, errUnfilled
	}
	return f, err
}

// draw leaves open the slots that no [Fill] is around.
func draw(component templ.Component) (*Fragment, error) {
	switch c := component.(type) {
	case memoised:
		return c.fragment()
	case *filled:
		if template, ok := c.template.(memoised); ok {
			f, err := template.fragment()
			if err != nil {
				return nil, err
			}
			return f.fill(c.model)
		}
	}
	r := renderers.Get().(*renderer)
	defer r.release()
	if err := component.Render(drawing, r); err != nil {
		return nil, err
	}
	r.parse()
	if len(r.found) != 1 || string(bytes.TrimSpace(r.skeletons)) != hole {
		return nil, errNotAFragment
	}
	return r.found[0], nil
}

// renderer collects the HTML that a component writes, and parses it into fragments.
type renderer struct {
	bytes.Buffer
	// ready holds a fragment for each hole that has been placed.
	ready []*Fragment

	// While parsing, these are stacks: the elements that are open, and their skeletons and inner
	// fragments so far.
	open      []opening
	skeletons []byte
	found     []*Fragment
}

// opening is where a fragment began: how deep in the HTML, and at which heights of the stacks.
type opening struct{ depth, skeletons, found int }

var renderers = sync.Pool{New: func() any { return new(renderer) }}

func (r *renderer) release() {
	r.Reset()
	r.ready, r.open, r.skeletons, r.found = r.ready[:0], r.open[:0], r.skeletons[:0], r.found[:0]
	renderers.Put(r)
}

// place writes a hole for a fragment that needs no parsing. w is the renderer, or passes its text to it.
func (r *renderer) place(w io.Writer, f *Fragment) error {
	r.ready = append(r.ready, f)
	_, err := io.WriteString(w, hole)
	return err
}

func (r *renderer) parse() {
	html, ready := r.Bytes(), r.ready
	depth, copied := 0, 0
	copyTo := func(end int) { r.skeletons, copied = append(r.skeletons, html[copied:end]...), end }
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
			r.found, ready = append(r.found, ready[0]), ready[1:]
			continue
		}
		if inside[0] != '/' {
			tag, attributes, _ := bytes.Cut(inside, []byte(" "))
			if bytes.HasPrefix(attributes, []byte(`id="`)) {
				copyTo(start)
				r.open = append(r.open, opening{depth, len(r.skeletons), len(r.found)})
			}
			if depth++; !isVoid(string(tag)) {
				continue
			}
		}
		depth--
		if top := len(r.open) - 1; top >= 0 && r.open[top].depth == depth {
			copyTo(at)
			from := r.open[top]
			closed := newFragment(r.skeletons[from.skeletons:], r.found[from.found:])
			r.open, r.skeletons, r.found = r.open[:top], append(r.skeletons[:from.skeletons], hole...), append(r.found[:from.found], closed)
		}
	}
}
