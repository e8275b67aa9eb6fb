package pdn

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// note is a comment, or a variation that has yet to be read, without its brackets.
type note struct {
	text      string
	variation bool
}

// glyphs has the marks that "$1" to "$6" stand for.
var glyphs = map[string]string{"1": "!", "2": "?", "3": "!!", "4": "??", "5": "!?", "6": "?!"}

// markIn returns the mark among the signs after a move, or "".
func markIn(signs string) string {
	mark := strings.Map(func(r rune) rune {
		if r == '!' || r == '?' {
			return r
		}
		return -1
	}, signs)
	return mark[:min(len(mark), 2)]
}

func (rec record) hasNotes() bool {
	return len(rec.intro) > 0 || slices.ContainsFunc(rec.moves, func(move written) bool { return len(move.notes) > 0 || move.mark != "" })
}

// annotator makes trees of the games of a file. It has work of its own, so no variation can keep a game from being read.
type annotator struct {
	reader
	variant *engine.Variant
	// turned says that the game's squares are named from the other side.
	turned bool
}

// point is a node of a tree, with its position.
type point struct {
	*rules.Node
	match    rules.Match
	position engine.Position
}

// annotate gives each leg of a game its tree.
func (a *annotator) annotate(legs []Leg, played replay, rec record) {
	a.variant = played.Variant
	line, moves := played.line, rec.moves
	for i, leg := range legs {
		match, _, _ := draughts.Game.Start(leg.Options) // the leg has been played
		root := point{&rules.Node{}, match, line[0].position}
		a.addLine(root, line[1:1+len(leg.Moves)], moves)
		if i == 0 {
			a.addNotes(root, root, rec.intro)
		}
		legs[i].Tree, line, moves = root.Node, line[len(leg.Moves):], moves[len(leg.Moves):]
	}
}

// addLine adds moves with their notes, and returns the first. It adds nothing, and returns nil, if the rules refuse one.
func (a *annotator) addLine(from point, line []*reading, moves []written) *rules.Node {
	points := []point{from}
	for i, step := range line {
		seat := seatOf(a.variant, points[i].position.Turn)
		match, played, err := points[i].match.Play(seat, a.variant.Text(step.route))
		if err != nil {
			return nil
		}
		points = append(points, point{&rules.Node{By: seat, Move: played.Move, Mark: moves[i].mark}, match, step.position})
	}
	if len(line) == 0 {
		return nil
	}
	for i := range line {
		points[i].Next = append(points[i].Next, points[i+1].Node)
	}
	for i := range line {
		a.addNotes(points[i], points[i+1], moves[i].notes)
	}
	return points[1].Node
}

// addNotes takes the notes that follow a move. A variation stands in for that move or, as some files
// have it, for the next. One that is no line of legal moves is kept as a comment.
func (a *annotator) addNotes(before, after point, notes []note) {
	var comments []string
	for _, n := range notes {
		if !n.variation {
			comments = append(comments, n.text)
			continue
		}
		var rec record
		s := scanner{rest: n.text}
		if s.readMoves(&rec); a.turned {
			turnMoves(rec.moves)
		}
		if rec.fault != nil || s.skipSpace() || !a.addVariation(before, rec) && !a.addVariation(after, rec) {
			comments = append(comments, "("+n.text+")")
		}
	}
	after.Comment = joinComments(append(comments, after.Comment))
}

func (a *annotator) addVariation(from point, rec record) bool {
	played := a.follow(a.variant, from.position, rec.moves)
	if played.fault != nil || len(from.Next) == 0 { // or it would become the main line
		return false
	}
	first := a.addLine(from, played.line[1:], rec.moves)
	if first != nil {
		a.addNotes(from, point{first, from.match, from.position}, commentsOnly(rec.intro))
	}
	return first != nil
}

// commentsOnly turns variations into comments.
func commentsOnly(notes []note) []note {
	for i, n := range notes {
		if n.variation {
			notes[i] = note{text: "(" + n.text + ")"}
		}
	}
	return notes
}

func joinComments(comments []string) string {
	return strings.Join(strings.Fields(plain(strings.Join(comments, " "))), " ")
}
