package rules

// The values of the option "mode" in a game of setter and guesser.
const (
	OneWay = "one-way"
	TwoWay = "two-way"
)

// Mode declares the option "mode" with the given default.
func Mode(byDefault string) Option {
	return Option{Name: "mode", Default: byDefault, Choices: []string{OneWay, TwoWay}}
}

// Stage is how far a puzzle has come.
type Stage string

// A puzzle is Unset until it has a secret, then Open until it is Solved or Failed.
const (
	Unset  Stage = "unset"
	Open   Stage = "open"
	Solved Stage = "solved"
	Failed Stage = "failed"
)

// Puzzle is one secret and the guesses at it. It knows nothing of seats or turns: a [Contest]
// makes both modes of a game out of it. Like a state, a puzzle never changes.
type Puzzle[P, V any] interface {
	Stage() Stage
	// Set is called only while the puzzle is Unset.
	Set(move string) (P, Played, error)
	// Guess is called only while the puzzle is Open.
	Guess(move string) (P, Played, error)
	// Score ranks two attempts that ended at the same stage. Higher is better.
	Score() int
	// View holds the secret only if asked to.
	View(withSecret bool) V
}

// Contest is the [State] of a game of setter and guesser. One-way, seat 0 sets a puzzle for
// seat 1. Two-way, each sets one for the other, and guessing starts when both have.
type Contest[P Puzzle[P, V], V any] struct {
	puzzles [2]P // by setter
	setters Seat // how many puzzles are in play

	// In a contest that goes in turns, guesser is next and keepsTurn decides who follows.
	keepsTurn func(Played) bool
	guesser   Seat
}

// NewContest starts a contest from an Unset puzzle. Two-way, each guesses at their own pace and
// the better result wins.
func NewContest[P Puzzle[P, V], V any](blank P, mode string) Contest[P, V] {
	c := Contest[P, V]{puzzles: [2]P{blank, blank}, setters: 1}
	if mode == TwoWay {
		c.setters = 2
	}
	return c
}

// InTurns makes a two-way contest a race: seat 0 guesses first, the turn passes unless keepsTurn
// says otherwise, and the first to solve wins. The puzzle must not be able to fail two-way.
func (c Contest[P, V]) InTurns(keepsTurn func(Played) bool) Contest[P, V] {
	c.keepsTurn = keepsTurn
	return c
}

// Status implements [State]. The reasons are "solved", "unsolved" (one-way, for the setter),
// "better" (both ended alike, and the score decided) and "tie".
func (c Contest[P, V]) Status() Status {
	var setting, guessing Seats
	for setter := range c.setters {
		stage := c.puzzles[setter].Stage()
		setting[setter] = stage == Unset
		guessing[setter.Other()] = stage == Open
	}
	switch {
	case setting != Seats{}:
		return Status{ToAct: setting}
	case guessing == Seats{}:
		return c.verdict()
	case c.setters == 1 || c.keepsTurn == nil:
		return Status{ToAct: guessing}
	case guessing == Seats{true, true}:
		return Turn(c.guesser)
	default:
		return c.verdict()
	}
}

func (c Contest[P, V]) verdict() Status {
	// Each seat is judged on the puzzle that the other one set.
	by0, by1 := c.puzzles[1], c.puzzles[0]
	solved0, solved1 := by0.Stage() == Solved, by1.Stage() == Solved
	switch {
	case solved1 && !solved0:
		return Over(1, "solved")
	case c.setters == 1:
		return Over(0, "unsolved")
	case solved0 && !solved1:
		return Over(0, "solved")
	case by0.Score() > by1.Score():
		return Over(0, "better")
	case by0.Score() < by1.Score():
		return Over(1, "better")
	default:
		return Over(Nobody, "tie")
	}
}

// Play implements [State].
func (c Contest[P, V]) Play(by Seat, move string) (Contest[P, V], Played, error) {
	if err := c.Status().Admit(by); err != nil {
		return c, Played{}, err
	}
	setter, play := by.Other(), P.Guess
	if by < c.setters && c.puzzles[by].Stage() == Unset {
		setter, play = by, P.Set
	}
	next, played, err := play(c.puzzles[setter], move)
	if err != nil {
		return c, Played{}, err
	}
	c.puzzles[setter] = next
	if setter != by && c.keepsTurn != nil && !c.keepsTurn(played) {
		c.guesser = by.Other()
	}
	return c, played, nil
}

// ContestView is the view of a [Contest].
type ContestView[V any] struct {
	// Sides is indexed by the setter's seat: one side in a one-way match, else two.
	Sides []Side[V] `json:"sides"`
}

// Side is one puzzle of a contest, as the viewer may know it.
type Side[V any] struct {
	Setter  Seat  `json:"setter"`
	Guesser Seat  `json:"guesser"`
	Stage   Stage `json:"stage"`
	Puzzle  V     `json:"puzzle"`
}

// View implements [State]. A secret shows to its setter, and to everyone once the match is over.
func (c Contest[P, V]) View(viewer Seat) ContestView[V] {
	revealed := viewer == Hindsight || c.Status().Outcome != nil
	sides := make([]Side[V], c.setters)
	for setter := range c.setters {
		puzzle := c.puzzles[setter]
		sides[setter] = Side[V]{
			Setter:  setter,
			Guesser: setter.Other(),
			Stage:   puzzle.Stage(),
			Puzzle:  puzzle.View(revealed || viewer == setter),
		}
	}
	return ContestView[V]{Sides: sides}
}

// Task returns the side that a player works on: their own while it is Unset, then the one that
// they guess at. The setter of a one-way match, and anyone who has no seat, gets the first side.
func (v ContestView[V]) Task(seat Seat) Side[V] {
	if len(v.Sides) == 1 || !seat.IsPlayer() {
		return v.Sides[0]
	}
	if own := v.Sides[seat]; own.Stage == Unset {
		return own
	}
	return v.Sides[seat.Other()]
}
