package htmldiff

import (
	"context"
	"hash/maphash"
	"io"
	"sync/atomic"

	"github.com/a-h/templ"
	"github.com/a-h/templ/runtime"
)

// Memo returns a template that [Draw] neither renders nor parses again for a key that it has met
// lately, in any page. Rendered in any other way, it is the template itself.
//
// The template must draw one fragment, from its key alone. So pass a named template or a method
// expression, never a closure, and put no pointer in the key to anything that changes.
func Memo[K comparable](template func(K) templ.Component) func(K) templ.Component {
	var known cache[memo[K]]
	return func(key K) templ.Component {
		hash := maphash.Comparable(seed, key)
		m := known.find(hash, func(m *memo[K]) bool { return m.key == key })
		if m == nil {
			m = &memo[K]{template: template, key: key}
			known.add(hash, m)
		}
		return m
	}
}

// Constant is a [Memo] of a fragment that is always the same.
func Constant(component templ.Component) templ.Component {
	return &memo[struct{}]{template: func(struct{}) templ.Component { return component }}
}

type memo[K comparable] struct {
	template func(K) templ.Component
	key      K
	drawn    atomic.Pointer[Fragment]
}

type memoised interface{ fragment() (*Fragment, error) }

func (m *memo[K]) fragment() (drawn *Fragment, err error) {
	if drawn = m.drawn.Load(); drawn == nil {
		drawn, err = draw(m.template(m.key))
		m.drawn.Store(drawn)
	}
	return drawn, err
}

func (m *memo[K]) Render(ctx context.Context, w io.Writer) error {
	r := rendererUnder(w)
	if r == nil {
		return m.template(m.key).Render(ctx, w)
	}
	drawn, err := m.fragment()
	if err == nil && drawn.open != nil {
		if model := ctx.Value(modelKey{}); model != nil {
			drawn, err = drawn.fill(model)
		}
	}
	if err != nil {
		return err
	}
	return r.place(w, drawn)
}

// rendererUnder returns the renderer to which w passes its text unchanged, or nil.
func rendererUnder(w io.Writer) *renderer {
	if buffer, ok := w.(*runtime.Buffer); ok {
		w = buffer.Underlying
	}
	r, _ := w.(*renderer)
	return r
}
