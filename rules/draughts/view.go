package draughts

import (
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/search"
)

// View is the whole board, which has no secrets. Colours are "W" and "B". Squares are lettered in
// Russian and Brazilian draughts, and otherwise numbered.
type View struct {
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	// Pieces lists every piece that the match began with, always in the same order.
	Pieces []Piece `json:"pieces"`
	// Last is the move that led here.
	Last *Route `json:"last,omitempty"`
	// MustCapture lists the squares of the pieces one of which has to capture.
	MustCapture []string `json:"mustCapture,omitempty"`
	// Legal lists the distinct moves, for the seat to act.
	Legal []string `json:"legal,omitempty"`
	// Routes lists every way of making each legal capture, for the seat to act.
	Routes []Route `json:"routes,omitempty"`
	// Seen lists the earlier positions that could come up again, oldest first, for the seat to act.
	Seen []string `json:"seen,omitempty"`
	// Counts has the plies that each of the variant's draw rules has counted, for the seat to act.
	// It is left out while all are 0.
	Counts []int `json:"counts,omitempty"`
}

// Piece is a man or a king.
type Piece struct {
	// ID lasts for the whole match.
	ID     int    `json:"id"`
	Colour string `json:"colour"`
	// Square is where the piece stands, or where it was taken.
	Square string `json:"square"`
	King   bool   `json:"king,omitempty"`
	Taken  bool   `json:"taken,omitempty"`
}

// Route is a move, square by square.
type Route struct {
	// Path is the first square and every landing.
	Path []string `json:"path"`
	// Taken[i] is the victim between Path[i] and Path[i+1].
	Taken  []string `json:"taken,omitempty"`
	Crowns bool     `json:"crowns,omitempty"`
}

func (s state) View(viewer rules.Seat) View {
	v := s.variant
	view := View{Variant: v.Name, FEN: v.FEN(s.position), Pieces: make([]Piece, len(s.pieces))}
	for i, p := range s.pieces {
		view.Pieces[i] = Piece{ID: i + 1, Colour: p.colour.Letter(), Square: v.SquareName(p.square), King: p.king, Taken: p.taken}
	}
	if s.last.Path != nil {
		view.Last = new(s.describe(s.last))
	}
	status := s.Status()
	if status.Outcome != nil {
		return view
	}
	view.MustCapture = v.SquareNames(v.Capturers(s.position).All())
	if !status.ToAct.Has(viewer) {
		return view
	}
	view.Legal = s.texts(v.Legal(s.position))
	for seen := s.progress.seen.earlier; seen != nil; seen = seen.earlier {
		view.Seen = append(view.Seen, v.FEN(seen.position))
	}
	slices.Reverse(view.Seen)
	if s.progress.plies != (search.Counts{}) {
		for _, plies := range s.progress.plies[:len(limits[v])] {
			view.Counts = append(view.Counts, int(plies))
		}
	}
	if view.MustCapture != nil {
		for _, route := range v.Routes(s.position) {
			view.Routes = append(view.Routes, s.describe(route))
		}
	}
	return view
}

func (s state) describe(route engine.Route) Route {
	names := s.variant.SquareNames
	return Route{Path: names(slices.Values(route.Path)), Taken: names(slices.Values(route.Taken)), Crowns: route.Crowns}
}

// Cell returns "W" or "B" for the piece on a square, "X" if there is none, and "" for a name that
// is not on the board. The square is lettered, in either case, or numbered.
func (view View) Cell(square string) string {
	layout := LayoutOf(view.Variant)
	row, column, ok := layout.variant.Locate(square)
	if !ok {
		return ""
	}
	name := layout.Square(row, column)
	for _, piece := range view.Pieces {
		if piece.Square == name && !piece.Taken {
			return piece.Colour
		}
	}
	return "X"
}
