package draughts

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// side is a variant's board as it is seen from behind the pieces of one colour. Places are counted
// from the top left of the screen.
type side struct {
	draughts.Layout
	// near and far are the colours at the bottom and the top.
	near, far string
	places    map[string]place
}

type place struct{ x, y int }

// widest is the size of the largest board.
const widest = 10

// sides holds the two sides of each [draughts.Layout]. They never change.
var sides sync.Map

func sidesOf(layout draughts.Layout) *[2]side {
	if both, known := sides.Load(layout); known {
		return both.(*[2]side)
	}
	both := new([2]side)
	for seat := range both {
		s := side{Layout: layout, near: layout.Colours[seat], far: layout.Colours[1-seat], places: map[string]place{}}
		for y := range s.Size {
			for x := range s.Size {
				s.places[s.square(x, y)] = place{x, y}
			}
		}
		both[seat] = s
	}
	sides.Store(layout, both)
	return both
}

// turned converts between a row or column of the screen and of the board as White sees it.
func (s *side) turned(n int) int {
	if s.near == "W" {
		return n
	}
	return s.Size - 1 - n
}

func (s *side) square(x, y int) string { return s.Square(s.turned(y), s.turned(x)) }
func (s *side) file(x int) string      { return string(rune('a' + s.turned(x))) }
func (s *side) rank(y int) int         { return s.Size - s.turned(y) }

// position is a view laid out for one viewer, whose own side is at the bottom.
type position struct {
	boards.Scene
	*side
	view   draughts.View
	pieces []placed
	// standing is by y and x.
	standing [widest][widest]occupant
}

// occupant is what stands on a square. An empty square's has no colour.
type occupant struct {
	colour     byte
	king, must bool
}

func (o occupant) name(lang *i18n.Lang) string {
	if o.king {
		return lang.T("draughts.king." + string(o.colour))
	}
	return lang.T("draughts.man." + string(o.colour))
}

// placed is a piece with its place on the screen.
type placed struct {
	draughts.Piece
	place
	must bool
}

func newPosition(s boards.Scene, view draughts.View) *position {
	both := sidesOf(draughts.LayoutOf(view.Variant))
	pos := &position{Scene: s, side: &both[0], view: view, pieces: make([]placed, len(view.Pieces))}
	if (s.Seat == 1) != s.Turned {
		pos.side = &both[1]
	}
	for i, piece := range view.Pieces {
		p := placed{piece, pos.places[piece.Square], pos.mustCapture(piece)}
		if pos.pieces[i] = p; !p.Taken {
			pos.standing[p.y][p.x] = occupant{p.Colour[0], p.King, p.must}
		}
	}
	return pos
}

// row is one row of the screen's squares.
type row struct {
	lang *i18n.Lang
	*side
	y        int
	standing [widest]occupant
}

// darkSquare is a square as a screen reader meets it.
type darkSquare struct {
	lang *i18n.Lang
	name string
	occupant
}

func (s darkSquare) label() string {
	if s.colour == 0 {
		return s.name + ", " + s.lang.T("board.empty")
	}
	kind := s.occupant.name(s.lang)
	if s.must {
		kind += ", " + s.lang.T("draughts.has-capture")
	}
	return s.name + ", " + kind
}

func (pos *position) mustCapture(piece draughts.Piece) bool {
	return !piece.Taken && slices.Contains(pos.view.MustCapture, piece.Square) && pos.Acting()
}

// lost counts the pieces of a colour that have been taken.
func (pos *position) lost(colour string) (n int) {
	for _, piece := range pos.view.Pieces {
		if piece.Taken && piece.Colour == colour {
			n++
		}
	}
	return n
}

// trail outlines the squares on which the last move stood.
func (pos *position) trail() string {
	var path strings.Builder
	if last := pos.view.Last; last != nil {
		for _, square := range last.Path {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", pos.places[square].x, pos.places[square].y)
		}
	}
	return path.String()
}

// own returns the colour that the viewer moves.
func (pos *position) own() string {
	if pos.Turned {
		return pos.far
	}
	return pos.near
}

// arrow draws the hinted move through each of its landings.
func (pos *position) arrow() string {
	const barb = 0.34
	var path strings.Builder
	var from, to place
	command := "M"
	for square := range strings.FieldsFuncSeq(pos.Hint, func(r rune) bool { return r == '-' || r == 'x' }) {
		from, to = to, pos.places[square]
		fmt.Fprintf(&path, "%s%d.5 %d.5", command, to.x, to.y)
		command = "L"
	}
	fmt.Fprintf(&path, "m%.2f 0H%d.5v%.2f", math.Copysign(barb, float64(from.x-to.x)), to.x, math.Copysign(barb, float64(from.y-to.y)))
	return path.String()
}

// routes writes the viewer's moves for the script, parted by spaces.
func (pos *position) routes() string {
	if !pos.Acting() {
		return ""
	}
	if len(pos.view.Routes) == 0 {
		return strings.Join(pos.view.Legal, " ")
	}
	texts := make([]string, len(pos.view.Routes))
	for i := range texts {
		texts[i] = routeText(&pos.view.Routes[i])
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
