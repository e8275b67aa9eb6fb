package pdn

import (
	"cmp"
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

// notes is what a game's trees are made of, if they are asked for.
type notes struct {
	intro []note
	moves []written
	// turned says that the squares of its variations are named from the other side.
	turned bool
}

// size returns the bytes of the notes, and some to spare for a short variation with a long capture.
func (n *notes) size() int {
	size := 1 << 10
	for _, move := range append([]written{{notes: n.intro}}, n.moves...) {
		for _, note := range move.notes {
			size += len(note.text)
		}
	}
	return size
}

// annotator makes the trees of one game. Once its work is spent, variations become comments.
type annotator struct {
	reader
	variant *engine.Variant
	turned  bool
}

// point is a node of a tree, with its position.
type point struct {
	*rules.Node
	match    rules.Match
	position engine.Position
}

// Trees returns each leg's moves, with their marks, comments and variations.
func (e Entry) Trees() (trees []*rules.Node) {
	n := cmp.Or(e.notes, &notes{moves: make([]written, len(e.Moves))})
	a := annotator{reader: reader{work: workPerByte * n.size()}, variant: engine.Named(e.Options["variant"]), turned: n.turned}
	for _, leg := range e.Legs {
		// The leg has been played, so none of this fails.
		match, _, _ := draughts.Game.Start(leg.Options)
		position, _ := setUp(a.variant, leg.Options["fen"])
		root := point{&rules.Node{}, match, position}
		a.addLine(root, leg.Moves, n.moves)
		if trees == nil {
			a.addNotes(root, root, n.intro)
		}
		trees, n = append(trees, root.Node), &notes{moves: n.moves[len(leg.Moves):]}
	}
	return trees
}

// addLine adds moves with their notes, and returns the first. It adds nothing, and returns nil, if the rules refuse one.
func (a *annotator) addLine(from point, line []string, moves []written) *rules.Node {
	points := []point{from}
	for i, move := range line {
		p := points[i].position
		match, played, err := points[i].match.Play(seatOf(a.variant, p.Turn), move)
		if err != nil {
			return nil
		}
		squares, _ := a.variant.ParseMove(played.Move)
		fits, _ := a.variant.Match(p, squares)
		node := &rules.Node{By: seatOf(a.variant, p.Turn), Move: played.Move, Mark: moves[i].mark}
		points = append(points, point{node, match, p.Play(fits[0].Move)})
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
	var line []string
	for _, step := range played.line[1:] {
		line = append(line, a.variant.Text(step.route))
	}
	first := a.addLine(from, line, rec.moves)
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
