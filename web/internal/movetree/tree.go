package movetree

import (
	"context"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"

	"github.com/parlour/parlour/rules"
)

const goodMark, mistakeMark, blunderMark = "!", "?", "??"

// Tree is an analysis whose every move the rules have taken.
type Tree struct {
	Address
	// Points has one for each node, by its number.
	Points []*Point
}

// Point is a node with its place in the tree, and the match after its move.
type Point struct {
	*rules.Node
	// Number is as in [Address.At], and Plies counts the moves that lead here.
	Number, Plies int
	Parent        *Point
	Children      []*Point
	Match         rules.Match
	Answer        string
}

// Read reads an address, and does what the query asks beside it: "play=MOVE" from the node shown,
// "cut" that node out, or go to the "ply=N" of its line. Its error is a refusal of the game.
func Read(game *rules.Game, query url.Values) (*Tree, error) {
	address, err := readAddress(game, query)
	if err != nil {
		return nil, err
	}
	t := &Tree{Address: address}
	if err := t.replay(); err != nil {
		return nil, err
	}
	t.At = min(max(t.At, 0), len(t.Points)-1)
	switch plies, err := strconv.Atoi(query.Get("ply")); {
	case query.Has("play"):
		return t, t.playAndReply(query.Get("play"))
	case query.Has("cut"):
		t.cut()
	case err == nil:
		line := t.Line()
		t.At = line[min(max(plies, 0), len(line)-1)].Number
	}
	return t, nil
}

func (t *Tree) replay() error {
	start, options, err := t.Game.Start(t.Options)
	if err != nil {
		return err
	}
	root := &Point{Node: t.Root, Match: start}
	if err := root.replay(); err != nil {
		return err
	}
	t.Options = options
	t.number(root)
	return nil
}

// number appends a point and all that follows it to Points.
func (t *Tree) number(p *Point) {
	p.Number, t.Points = len(t.Points), append(t.Points, p)
	for _, child := range p.Children {
		t.number(child)
	}
}

// replay makes the points of all the nodes that follow this one.
func (p *Point) replay() error {
	for _, node := range p.Next {
		if !node.By.IsPlayer() {
			return errDamaged
		}
		match, played, err := p.Match.Play(node.By, node.Move)
		if err != nil {
			return err
		}
		node.Move = played.Move
		if err := p.addChild(node, match, played.Answer).replay(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Point) addChild(node *rules.Node, match rules.Match, answer string) *Point {
	child := &Point{Node: node, Plies: p.Plies + 1, Parent: p, Match: match, Answer: answer}
	p.Children = append(p.Children, child)
	return child
}

// Shown returns the point that the board shows.
func (t *Tree) Shown() *Point { return t.Points[t.At] }

// Line returns the points from the root through the one shown, and on along its main line.
func (t *Tree) Line() []*Point { return lineThrough(t.Shown()) }

func lineThrough(last *Point) (line []*Point) {
	for len(last.Children) > 0 {
		last = last.Children[0]
	}
	for ; last != nil; last = last.Parent {
		line = append(line, last)
	}
	slices.Reverse(line)
	return line
}

// Mover returns the seat that a move on the board is made for. It is the near side where both may
// move or neither, and all through a two-way match, whose other seat sees the secret that is being guessed.
func (t *Tree) Mover() rules.Seat {
	if toAct := t.Shown().Match.Status().ToAct; !t.IsTwoWay() && !toAct.Has(t.Side) && toAct.Has(t.Side.Other()) {
		return t.Side.Other()
	}
	return t.Side
}

// IsTwoWay reports whether each seat guesses at the other's secret.
func (t *Tree) IsTwoWay() bool { return t.Options["mode"] == rules.TwoWay }

// IsBeforeGuessing reports whether the board shows a recorded match whose secrets are not all set.
func (t *Tree) IsBeforeGuessing() bool {
	secrets := map[string]int{rules.OneWay: 1, rules.TwoWay: 2}[t.Options["mode"]]
	return t.Shown().Plies < secrets && len(t.Shown().Children) > 0
}

// playAndReply also makes the other seat's moves in a two-way match, until it is the near side's turn.
func (t *Tree) playAndReply(move string) error {
	err := t.play(t.Mover(), move)
	for other := t.Side.Other(); err == nil && t.IsTwoWay() && len(t.Points) <= mostMoves; {
		if toAct := t.Shown().Match.Status().ToAct; toAct.Has(t.Side) || !toAct.Has(other) {
			break
		}
		err = t.play(other, t.reply(other))
	}
	return err
}

// reply returns a seat's next move as it was in the main line, or beyond that the weakest bot's.
func (t *Tree) reply(seat rules.Seat) string {
	byOthers := func(p *Point) bool { return p.By != seat }
	shown := t.Shown()
	made := len(slices.DeleteFunc(t.Line()[1:shown.Plies+1], byOthers))
	if recorded := slices.DeleteFunc(lineThrough(t.Points[0])[1:], byOthers); made < len(recorded) {
		if _, _, err := shown.Match.Play(seat, recorded[made].Move); err == nil {
			return recorded[made].Move
		}
	}
	return shown.Match.Suggest(context.Background(), rules.Easy, seat, rand.New(rand.NewPCG(1, uint64(made))))
}

// play goes to a move's node, which it adds unless the tree has it.
func (t *Tree) play(by rules.Seat, move string) error {
	from := t.Shown()
	match, played, err := from.Match.Play(by, move)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(from.Children, func(p *Point) bool { return p.By == by && p.Move == played.Move }); i >= 0 {
		t.At = from.Children[i].Number
		return nil
	}
	if t.IsAtRecordedEnd() {
		t.Result = nil
	}
	t.showAfterChange(from.addChild(from.Add(rules.Node{By: by, Move: played.Move}), match, played.Answer))
	return nil
}

func (t *Tree) cut() {
	gone := t.Shown()
	if gone.Parent == nil {
		return
	}
	gone.Parent.Next = slices.DeleteFunc(gone.Parent.Next, func(node *rules.Node) bool { return node == gone.Node })
	gone.Parent.Children = slices.DeleteFunc(gone.Parent.Children, func(p *Point) bool { return p == gone })
	if gone.isOnMainLine() {
		t.Result = nil
	}
	t.showAfterChange(gone.Parent)
}

func (t *Tree) showAfterChange(p *Point) {
	root := t.Points[0]
	t.Points = t.Points[:0]
	t.number(root)
	t.At = p.Number
}

// IsAtRecordedEnd reports whether the board shows the position that the Result belongs to.
func (t *Tree) IsAtRecordedEnd() bool {
	return t.Result != nil && t.Shown().isOnMainLine() && len(t.Shown().Children) == 0
}

// isOnMainLine reports whether a point is on no variation. The main line is numbered first.
func (p *Point) isOnMainLine() bool { return p.Number == p.Plies }

// Puzzle is a position of the main line in which a marked mistake was made, and a marked good move was not.
type Puzzle struct{ From, Mistake, Better *Point }

// Puzzles returns those of the near side, in the order of play.
func (t *Tree) Puzzles() (puzzles []Puzzle) {
	for from := t.Points[0]; len(from.Children) > 0; from = from.Children[0] {
		if better := betterAfter(from.Node, t.Side); better > 0 {
			puzzles = append(puzzles, Puzzle{from, from.Children[0], from.Children[better]})
		}
	}
	return puzzles
}

// HasPuzzles reports whether a side has any in a tree.
func HasPuzzles(root *rules.Node, side rules.Seat) bool {
	for from := root; len(from.Next) > 0; from = from.Next[0] {
		if betterAfter(from, side) > 0 {
			return true
		}
	}
	return false
}

// betterAfter returns the index of the good move that follows a node, if the main line has a side's mistake there.
func betterAfter(from *rules.Node, side rules.Seat) int {
	if made := from.Next[0]; made.By != side || made.Mark != mistakeMark && made.Mark != blunderMark {
		return -1
	}
	return slices.IndexFunc(from.Next, func(node *rules.Node) bool { return node.Mark == goodMark })
}
