package pdn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

const lineWidth = 79

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Write returns a game as PDN 3.0, in UTF-8. It fails if an option or a move is not legal.
func Write(game Game) ([]byte, error) {
	v, err := variantNamed(game.Options["variant"])
	if err != nil {
		return nil, err
	}
	start, err := setUp(v, game.Options["fen"])
	if err != nil {
		return nil, err
	}
	root := game.Tree
	if root == nil {
		root = lineOf(game.Moves)
	}
	body := movetext{Variant: v}
	body.comment(root.Comment)
	if err := body.line(root.Next, start, 1); err != nil {
		return nil, err
	}

	var text []byte
	tag := func(name, value string) {
		text = fmt.Appendf(text, "[%s \"%s\"]\n", name, escaper.Replace(cmp.Or(plain(value), "?")))
	}
	tag("Event", game.Event)
	tag("Site", game.Site)
	tag("Date", cmp.Or(game.Date, "????.??.??"))
	tag("Round", game.Round)
	tag("White", game.Players[seatOf(v, engine.White)])
	tag("Black", game.Players[seatOf(v, engine.Black)])
	tag("Result", resultOf(v, game.Outcome))
	tag("GameType", conventions[v].gameType)
	if game.TimeControl != "" {
		tag("TimeControl", game.TimeControl)
	}
	if start != v.Start() {
		tag("FEN", v.FEN(start))
	}

	// PDN 3.0 ends every game with a star, whatever its result.
	column := lineWidth
	for _, word := range append(body.words, "*") {
		gap := " "
		if column += 1 + len(word); column > lineWidth {
			gap, column = "\n", len(word)
		}
		text = append(text, gap+word...)
	}
	return append(text, '\n'), nil
}

func resultOf(v *engine.Variant, outcome *rules.Outcome) string {
	for i, winner := range winners {
		if outcome != nil && outcome.Winner == winner {
			return conventions[v].results[i]
		}
	}
	return "*"
}

func lineOf(moves []string) *rules.Node {
	root := &rules.Node{}
	for last, i := root, 0; i < len(moves); i++ {
		last = last.Add(rules.Node{Move: moves[i]})
	}
	return root
}

// movetext is what follows the tags, in words between which a line may end.
type movetext struct {
	*engine.Variant
	words []string
}

// line writes the first of some choices and the main line after it. The other choices are its variations.
func (t *movetext) line(choices []*rules.Node, p engine.Position, number int) error {
	for interrupted := true; len(choices) > 0; choices = choices[0].Next {
		node := choices[0]
		squares, _ := t.ParseMove(node.Move)
		fits, whole := t.Match(p, squares)
		if len(fits) == 0 || len(fits) > 1 && !whole {
			return fmt.Errorf("move %d, %q, is not one legal move", number, node.Move)
		}
		word := notation(t.Variant, p, fits[0].Move) + markIn(node.Mark)
		switch {
		case p.Turn == t.Opens:
			word = fmt.Sprintf("%d. %s", number, word)
		case interrupted:
			word = fmt.Sprintf("%d... %s", number, word)
		}
		t.words = append(t.words, word)
		after := len(t.words)
		t.comment(node.Comment)
		for i := 1; i < len(choices); i++ {
			first := len(t.words)
			if err := t.line(choices[i:i+1], p, number); err != nil {
				return err
			}
			t.enclose(first, "(", ")")
		}
		interrupted = len(t.words) > after
		if p = p.Play(fits[0].Move); p.Turn == t.Opens {
			number++
		}
	}
	return nil
}

// A comment cannot hold braces.
var unbracer = strings.NewReplacer("{", "(", "}", ")")

func (t *movetext) comment(text string) {
	first := len(t.words)
	t.words = append(t.words, strings.Fields(unbracer.Replace(plain(text)))...)
	t.enclose(first, "{", "}")
}

// enclose puts brackets round the words from the first on, if there are any.
func (t *movetext) enclose(first int, opening, closing string) {
	if first < len(t.words) {
		t.words[first] = opening + t.words[first]
		t.words[len(t.words)-1] += closing
	}
}

// notation writes a move by its ends, or by its whole path if another has the same ends.
func notation(v *engine.Variant, p engine.Position, move engine.Move) string {
	squares, separator := []engine.Square{move.From, move.To}, "-"
	if move.Victims != 0 {
		separator = conventions[v].capture
		if sharing, _ := v.Match(p, squares); len(sharing) > 1 {
			routes := v.Routes(p)
			squares = routes[slices.IndexFunc(routes, func(r engine.Route) bool { return r.Move == move && isTight(r) })].Path
		}
	}
	return strings.Join(v.SquareNames(slices.Values(squares)), separator)
}

// isTight reports whether a route lands right behind its victim wherever it goes straight on, as
// PDN asks. A king may always land there, so every capture has such a route.
func isTight(route engine.Route) bool {
	heading := func(from, to engine.Square) [2]bool {
		return [2]bool{from.Row() < to.Row(), from.Column() < to.Column()}
	}
	for i, victim := range route.Taken[:len(route.Taken)-1] {
		landing := route.Path[i+1]
		rows := landing.Row() - victim.Row()
		if heading(victim, landing) == heading(landing, route.Taken[i+1]) && rows != 1 && rows != -1 {
			return false
		}
	}
	return true
}
