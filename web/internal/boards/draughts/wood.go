package draughts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/web/internal/boards"
)

// wood is a view laid out for one viewer, whose own side is at the bottom. Places are counted from
// the top left of the screen.
type wood struct {
	boards.Scene
	draughts.Layout
	view draughts.View
	// near and far are the colours at the bottom and the top.
	near, far string
	places    map[string]place
	standing  map[string]draughts.Piece
}

type place struct{ x, y int }

func newWood(s boards.Scene, view draughts.View) *wood {
	w := &wood{
		Scene: s, Layout: draughts.LayoutOf(view.Variant), view: view,
		places: map[string]place{}, standing: map[string]draughts.Piece{},
	}
	w.near, w.far = w.Colours[0], w.Colours[1]
	if s.Seat == 1 {
		w.near, w.far = w.far, w.near
	}
	for y := range w.Size {
		for x := range w.Size {
			w.places[w.square(x, y)] = place{x, y}
		}
	}
	for _, piece := range view.Pieces {
		if !piece.Taken {
			w.standing[piece.Square] = piece
		}
	}
	return w
}

// turned converts between a row or column of the screen and of the board as White sees it.
func (w *wood) turned(n int) int {
	if w.near == "W" {
		return n
	}
	return w.Size - 1 - n
}

func (w *wood) square(x, y int) string { return w.Square(w.turned(y), w.turned(x)) }
func (w *wood) file(x int) string      { return string(rune('a' + w.turned(x))) }
func (w *wood) rank(y int) int         { return w.Size - w.turned(y) }

// label is what a screen reader says of a dark square.
func (w *wood) label(square string) string {
	piece, occupied := w.standing[square]
	switch {
	case !occupied:
		return square + ", " + w.T("board.empty")
	case w.mustCapture(piece):
		return square + ", " + w.kind(piece) + ", " + w.T("draughts.has-capture")
	default:
		return square + ", " + w.kind(piece)
	}
}

func (w *wood) kind(piece draughts.Piece) string {
	if piece.King {
		return w.T("draughts.king." + piece.Colour)
	}
	return w.T("draughts.man." + piece.Colour)
}

func (w *wood) mustCapture(piece draughts.Piece) bool {
	return w.Acting() && !piece.Taken && slices.Contains(w.view.MustCapture, piece.Square)
}

// lost counts the pieces of a colour that have been taken.
func (w *wood) lost(colour string) (n int) {
	for _, piece := range w.view.Pieces {
		if piece.Taken && piece.Colour == colour {
			n++
		}
	}
	return n
}

// trail outlines the squares on which the last move stood.
func (w *wood) trail() string {
	var path strings.Builder
	if last := w.view.Last; last != nil {
		for _, square := range last.Path {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", w.places[square].x, w.places[square].y)
		}
	}
	return path.String()
}

// routes writes the viewer's moves for the script, parted by spaces.
func (w *wood) routes() string {
	if !w.Acting() {
		return ""
	}
	if len(w.view.Routes) == 0 {
		return strings.Join(w.view.Legal, " ")
	}
	texts := make([]string, len(w.view.Routes))
	for i := range texts {
		texts[i] = routeText(&w.view.Routes[i])
	}
	return strings.Join(texts, " ")
}

// routeText writes a route for the script: "c3-d4", or with its victims "c3-e5-g7/d4-f6".
func routeText(route *draughts.Route) string {
	if route == nil {
		return ""
	}
	return strings.TrimSuffix(strings.Join(route.Path, "-")+"/"+strings.Join(route.Taken, "-"), "/")
}
