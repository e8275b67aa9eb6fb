package party

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/usertext"
	"github.com/parlour/parlour/rules"
)

// Format is how a tournament pairs its players.
type Format string

// In a RoundRobin everyone meets everyone, in a Knockout a loser is out, and a Swiss pairs players
// who have like scores for a set number of rounds. An Arena pairs whoever is free, for a set time.
const (
	RoundRobin Format = "round-robin"
	Knockout   Format = "knockout"
	Swiss      Format = "swiss"
	Arena      Format = "arena"
)

const (
	// MaxPlayers is the largest field.
	MaxPlayers = 128
	// MaxName is the longest name of a tournament.
	MaxName = 48
	// MaxRounds bounds the rounds of a Swiss, and the games of any [Plan].
	MaxRounds = 20
	// DefaultCountdown is how long a table waits for its players, unless the plan says otherwise.
	DefaultCountdown = time.Minute
	// DefaultMinutes is how long an arena lasts, unless the plan says otherwise.
	DefaultMinutes = 20

	maxMinutes        = 240
	shortestCountdown = 5 * time.Second
	longestCountdown  = 10 * time.Minute
)

// Game is what a round plays.
type Game struct {
	Name    string        `json:"game"`
	Options rules.Options `json:"options"`
}

// Plan is what the host chooses for a tournament.
type Plan struct {
	// Name may be empty, and has up to [MaxName] characters.
	Name   string `json:"name"`
	Format Format `json:"format"`
	// Games are played one to a round, in order, and then from the first again. Any beyond Rounds are dropped.
	// In an arena, a pair get the one that they have had least lately.
	Games []Game `json:"games"`
	// Clock is required, so that no table can hold up a round for ever.
	Clock rooms.TimeControl `json:"clock"`
	// Rounds is the length of a Swiss. With 0 it follows from the size of the field.
	Rounds int `json:"rounds,omitempty"`
	// Minutes is the length of an arena, up to 240.
	Minutes int `json:"minutes,omitempty"`
	// Bot, if set, plays the odd one out of a round robin or a Swiss, who otherwise has a bye.
	Bot rules.Level `json:"bot,omitempty"`
	// Countdown is how long a table waits for its players, from 5 seconds to 10 minutes.
	// With 0 it is [DefaultCountdown]. An arena has no ready check, and waits so long for a first move.
	Countdown time.Duration `json:"countdown"`
}

// game returns the game of a round, which counts from 1.
func (p Plan) game(round int) Game { return p.Games[(round-1)%len(p.Games)] }

// resolve checks a plan and fills in what is journalled with it.
func (p Plan) resolve(games rules.Games) (_ Plan, err error) {
	p.Countdown = cmp.Or(p.Countdown, DefaultCountdown)
	if p.Name = strings.TrimSpace(p.Name); p.Name != "" {
		p.Name, err = usertext.CleanStrictly(p.Name, MaxName)
	}
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return p, refusal.Pointing("name")
	}
	switch {
	case !slices.Contains([]Format{RoundRobin, Knockout, Swiss, Arena}, p.Format):
		return p, rules.Refuse("tournament-format").Pointing("format")
	case len(p.Games) == 0 || len(p.Games) > MaxRounds:
		return p, rules.Refuse("tournament-games", "max", MaxRounds).Pointing("games")
	case p.Rounds < 0 || p.Rounds > MaxRounds:
		return p, rules.Refuse("tournament-rounds", "max", MaxRounds).Pointing("rounds")
	case p.Minutes < 0 || p.Minutes > maxMinutes:
		return p, rules.Refuse("tournament-minutes", "max", maxMinutes).Pointing("minutes")
	case p.Countdown < shortestCountdown || p.Countdown > longestCountdown:
		return p, rules.Refuse("tournament-countdown").Pointing("countdown")
	case p.Clock.IsZero():
		return p, rules.Refuse("tournament-clock").Pointing("clock")
	}
	if p.Clock, err = rooms.ParseTimeControl(p.Clock.String()); err != nil {
		return p, err
	}
	if p.Format != Swiss {
		p.Rounds = 0
	}
	if p.Minutes = cmp.Or(p.Minutes, DefaultMinutes); p.Format != Arena {
		p.Minutes = 0
	}
	if p.Format == Knockout || p.Format == Arena {
		p.Bot = ""
	}
	p.Games = slices.Clone(p.Games)
	for i, game := range p.Games {
		if p.Games[i], err = game.resolve(games, p.Bot); err != nil {
			return p, err
		}
	}
	if p.Rounds > 0 {
		p.Games = p.Games[:min(p.Rounds, len(p.Games))]
	}
	return p, nil
}

func (g Game) resolve(games rules.Games, bot rules.Level) (Game, error) {
	game, err := games.Find(g.Name)
	if err != nil {
		return g, err
	}
	_, options, err := game.Start(fold.EvenOptions(game, g.Options))
	if err != nil {
		return g, err
	}
	if game.Players(options) == 1 {
		return g, rules.Refuse("tournament-solo").Pointing("games")
	}
	if bot != "" && !slices.Contains(game.Levels(), bot) {
		return g, rules.Refuse("tournament-bot").Pointing("bot")
	}
	return Game{Name: game.Name(), Options: options}, nil
}
