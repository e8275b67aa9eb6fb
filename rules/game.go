package rules

import (
	"context"
	"math/rand/v2"
	"slices"
)

// maxText bounds a move or an option's value in bytes, before any game parses it.
const maxText = 4096

// Level is the strength of a bot.
type Level string

// A child can beat Easy, and each level clearly beats the one before.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Bot chooses a legal move for a seat that is to act. It is handed that seat's view and nothing
// else, so it cannot cheat. It bounds its own work, so that a seed gives the same move on any
// machine, and when ctx ends sooner it returns the best move found so far.
type Bot[V any] func(ctx context.Context, seat Seat, view V, rng *rand.Rand) string

// Definition is all that a game's author supplies.
type Definition[S State[S, V], V any] struct {
	Name string
	// Revision is stored with every match. Raise it when the same moves would give another result.
	Revision int
	// Earlier is the game at the revision before, if there is one. Stored matches go on under it.
	Earlier *Game
	Options []Option
	// Start returns the first state. Each option has been checked by itself; Start refuses
	// values that do not go together.
	Start func(Options) (S, error)
	// Solo reports whether these options seat one player. Nil means never.
	Solo func(Options) bool
	// Chance draws the move that chance is to make. Nil in a game without chance.
	Chance func(S, *rand.Rand) string
	Bots   map[Level]Bot[V]
	// Unrated keeps a game out of ratings.
	Unrated bool
	// Coach is nil in a game that has none.
	Coach Coach[V]
	// Analyst is nil in a game that has none.
	Analyst Analyst[V]
	// Commentator, unless nil, is handed the spectators' view of a running match, and nothing else.
	Commentator func(V) Commentary
	// Quiz counts only if the state is [Attemptable]. Its zero value suits a [Contest].
	Quiz Quiz
}

// Game is a game of any type, as rooms see it. It is safe for concurrent use.
type Game struct {
	name     string
	revision int
	earlier  *Game
	unrated  bool
	options  []Option
	levels   []Level
	solo     func(Options) bool
	start    func(Options) (Match, error)
	comment  func(view any) Commentary
	review   func(context.Context, Options, []Move) ([]Remark, error)
	analyse  func(context.Context, Seat, any, int) Evaluation

	quiz        Quiz
	attemptable bool
}

// Define erases a game's types.
func Define[S State[S, V], V any](def Definition[S, V]) *Game {
	game := &Game{name: def.Name, revision: def.Revision, earlier: def.Earlier, options: def.Options, solo: def.Solo, unrated: def.Unrated}
	for _, level := range []Level{Easy, Medium, Hard} {
		if def.Bots[level] != nil {
			game.levels = append(game.levels, level)
		}
	}
	game.quiz = def.Quiz
	_, game.attemptable = any(*new(S)).(Attemptable[V])
	if def.Coach != nil {
		game.review = def.review
	}
	if def.Analyst != nil {
		game.analyse = func(ctx context.Context, seat Seat, view any, effort int) Evaluation {
			return def.Analyst(ctx, seat, view.(V), effort)
		}
	}
	if def.Commentator != nil {
		game.comment = func(view any) Commentary { return def.Commentator(view.(V)) }
	}
	game.start = func(options Options) (Match, error) {
		state, err := def.Start(options)
		if err != nil {
			return nil, err
		}
		return match[S, V]{&def, state}, nil
	}
	return game
}

// Name is the game's name in commands, routes and storage.
func (g *Game) Name() string { return g.name }

// Revision numbers the rules, from 1.
func (g *Game) Revision() int { return g.revision }

// AtRevision returns the game with the rules that a stored match began under. For a revision that
// it does not know, such as 0, it returns g.
func (g *Game) AtRevision(revision int) *Game {
	for game := g; game != nil; game = game.earlier {
		if game.revision == revision {
			return game
		}
	}
	return g
}

// Rated reports whether matches between two people count towards ratings.
func (g *Game) Rated() bool { return !g.unrated }

// Options lists the game's settings in the order a form shows them.
func (g *Game) Options() []Option { return slices.Clone(g.options) }

// Levels lists the game's bots, weakest first.
func (g *Game) Levels() []Level { return slices.Clone(g.levels) }

// Players returns how many seats a match with these resolved options has: 1 or 2.
func (g *Game) Players(options Options) int {
	if g.solo != nil && g.solo(options) {
		return 1
	}
	return 2
}

// Start begins a match. It also returns the options resolved: checked, in canonical form and with
// every default filled in. Those are the ones to store, since a default may change.
func (g *Game) Start(given Options) (Match, Options, error) {
	options, err := resolve(g.options, given)
	if err != nil {
		return nil, nil, err
	}
	first, err := g.start(options)
	if err != nil {
		return nil, nil, err
	}
	return first, options, nil
}
