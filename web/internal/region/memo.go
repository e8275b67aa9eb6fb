package region

import (
	"context"
	"hash/maphash"
	"io"
	"sync"
	"sync/atomic"

	"github.com/a-h/templ"
	"github.com/a-h/templ/runtime"
)

// Memo returns a template that [Draw] neither renders nor parses again for a key that it has met
// lately, in any page. Rendered in any other way, it is the template itself.
//
// The template must draw one region, from its key alone. So pass a named template or a method
// expression, never a closure, and put no pointer in the key to anything that changes.
func Memo[K comparable](template func(K) templ.Component) func(K) templ.Component {
	known := sync.OnceValue(func() *cache[memo[K]] { return new(cache[memo[K]]) })
	return func(key K) templ.Component {
		hash := maphash.Comparable(seed, key)
		m := known().find(hash, func(m *memo[K]) bool { return m.key == key })
		if m == nil {
			m = &memo[K]{template: template, key: key}
			known().add(hash, m)
		}
		return m
	}
}

// Constant is a [Memo] of a region that is always the same.
func Constant(component templ.Component) templ.Component {
	return &memo[struct{}]{template: func(struct{}) templ.Component { return component }}
}

type memo[K comparable] struct {
	template func(K) templ.Component
	key      K
	drawn    atomic.Pointer[Region]
}

func (m *memo[K]) Render(ctx context.Context, w io.Writer) (err error) {
	s := sheetUnder(w)
	if s == nil {
		return m.template(m.key).Render(ctx, w)
	}
	drawn := m.drawn.Load()
	if drawn == nil {
		if drawn, err = Draw(m.template(m.key)); err != nil {
			return err
		}
		m.drawn.Store(drawn)
	}
	s.ready = append(s.ready, drawn)
	_, err = io.WriteString(w, hole)
	return err
}

// sheetUnder returns the sheet to which w passes its text unchanged, or nil.
func sheetUnder(w io.Writer) *sheet {
	if buffer, ok := w.(*runtime.Buffer); ok {
		w = buffer.Underlying
	}
	s, _ := w.(*sheet)
	return s
}
