package htmldiff

import (
	"context"
	"io"

	"github.com/a-h/templ"
)

// Slot stands in a template for a part that changes more often than what is around it. A [Memo] with
// slots is drawn once for its key, and after that each frame draws only the parts.
//
// part gets the model of the nearest [Fill], and must draw one fragment. It may hold nothing but what
// follows from the memo's key.
func Slot[M any](part func(M) templ.Component) templ.Component {
	return slot(func(model any) templ.Component { return part(model.(M)) })
}

type slot func(model any) templ.Component

type modelKey struct{}

func (s slot) Render(ctx context.Context, w io.Writer) error {
	if model := ctx.Value(modelKey{}); model != nil {
		return s(model).Render(ctx, w)
	}
	r := rendererUnder(w)
	if r == nil {
		return errUnfilled
	}
	return r.place(w, &Fragment{skeleton: &skeleton{}, open: &s})
}

// around marks a fragment that is no slot itself, but is around some.
var around = new(slot)

// Fill returns a template with its slots drawn from a model.
func Fill(template templ.Component, model any) templ.Component { return &filled{template, model} }

type filled struct {
	template templ.Component
	model    any
}

func (f *filled) Render(ctx context.Context, w io.Writer) error {
	return f.template.Render(context.WithValue(ctx, modelKey{}, f.model), w)
}

// fill shares all of f that has no slot.
func (f *Fragment) fill(model any) (*Fragment, error) {
	if f.open == nil {
		return f, nil
	}
	if f.open != around {
		return Draw((*f.open)(model))
	}
	whole := &Fragment{skeleton: f.skeleton, inner: make([]*Fragment, len(f.inner))}
	for i, inner := range f.inner {
		var err error
		if whole.inner[i], err = inner.fill(model); err != nil {
			return nil, err
		}
	}
	return whole, nil
}
