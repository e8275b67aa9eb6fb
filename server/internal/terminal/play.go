package terminal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/tty"
)

// botBudget bounds the thought for one move, as it is bounded in a room.
const botBudget = time.Second

// Match is a match to play with no server.
type Match struct {
	Game    *rules.Game
	Options rules.Options
	// Bot is one of the game's levels, or empty where people take every seat.
	Bot rules.Level
	// Seat is the person's, against a bot.
	Seat rules.Seat
	// Seed decides all that the bot and chance do.
	Seed int64
}

// table is a match being played at one keyboard.
type table struct {
	Match
	*console
	rng   *rand.Rand
	state rules.Match
	// viewer is whose knowledge the screen shows: a spectator's, while two people share it.
	viewer  rules.Seat
	players []rooms.Player
	last    rooms.Move
}

// Play plays a match to its end. Leaving sooner, also by the end of the input or of ctx, is no error.
func Play(ctx context.Context, config Config, match Match) error {
	state, options, err := match.Game.Start(match.Options)
	if err != nil {
		return err
	}
	match.Options = options
	c, err := openConsole(config)
	if err != nil {
		return err
	}
	defer c.close()
	t := &table{Match: match, console: c, rng: rand.New(rand.NewPCG(uint64(match.Seed), 0)), state: state}
	t.seatPlayers()
	for t.state.Status().Outcome == nil {
		if err := t.step(ctx); err != nil {
			return unlessLeft(err)
		}
	}
	t.show(web.Screen(t.Lang, t.view(t.viewer, rules.Nobody)))
	return t.failed
}

func (t *table) seatPlayers() {
	for seat := range t.Game.Players(t.Options) {
		t.players = append(t.players, rooms.Player{Name: t.T("replay.player", "n", seat+1)})
	}
	switch {
	case len(t.players) == 1:
		t.viewer = 0
	case t.Bot != "":
		t.viewer, t.players[t.Seat.Other()] = t.Seat, rooms.Player{Bot: t.Bot}
	default:
		t.viewer = rules.Spectator
	}
}

// view is the match as a viewer knows it, with the mover alone to act.
func (t *table) view(viewer, mover rules.Seat) rooms.View {
	view := rooms.View{
		Settings: rooms.Settings{Game: t.Game.Name(), Options: t.Options}, Seat: viewer, Players: t.players,
		Match: 1, Plies: t.last.Number, Recent: []rooms.Move{t.last},
	}
	if status := t.state.Status(); status.Outcome != nil {
		view.Phase, view.Status, view.Board = rooms.Finished, status, t.state.View(rules.Hindsight)
	} else {
		view.Phase, view.Status, view.Board = rooms.Playing, rules.Turn(mover), t.state.View(viewer)
	}
	return view
}

// mover chooses who goes next. Seats that may both act take turns, and a person starts a round.
func (t *table) mover() rules.Seat {
	switch toAct := t.state.Status().ToAct.List(); {
	case len(toAct) == 0:
		return rules.Chance
	case len(toAct) == 1:
		return toAct[0]
	case t.last.Number > 0 && t.last.By.IsPlayer():
		return t.last.By.Other()
	default:
		return max(t.viewer, 0)
	}
}

func (t *table) step(ctx context.Context) error {
	mover := t.mover()
	if mover == rules.Chance {
		return t.play(mover, t.state.Roll(t.rng))
	}
	screen := web.Screen(t.Lang, t.view(t.viewer, mover))
	if t.players[mover].Bot == "" {
		screen.Entry = web.Screen(t.Lang, t.view(mover, mover)).Entry
		t.show(screen)
		return t.askPerson(ctx, mover, screen.Entry)
	}
	screen.Board = t.shown.Board // it is drawn once the bot has replied
	t.show(screen)
	thought, cancel := context.WithTimeout(ctx, botBudget)
	defer cancel()
	move := t.state.Suggest(thought, t.Bot, mover, t.rng)
	if ctx.Err() != nil {
		return errLeft
	}
	if err := t.play(mover, move); err != nil {
		return fmt.Errorf("the bot's move: %w", err)
	}
	return nil
}

// askPerson reads lines until they make a legal move.
func (t *table) askPerson(ctx context.Context, seat rules.Seat, entry tty.Entry) error {
	var name string
	shared := t.viewer == rules.Spectator
	if shared {
		name = t.players[seat].Name
	}
	private := shared && entry.Secrecy != tty.Open
	d := &draft{Entry: entry, random: func() string { return t.state.Suggest(ctx, rules.Easy, seat, t.rng) }}
	for {
		t.ask(name, d, private || entry.Secrecy == tty.Secret)
		line, entered, err := t.wait(ctx)
		switch {
		case err != nil:
			return err
		case !entered:
			continue
		case asksForHelp(line):
			t.help()
			continue
		}
		move, whole := d.add(line)
		if !whole {
			continue
		}
		err = t.play(seat, move)
		refusal, refused := errors.AsType[*rules.Refusal](err)
		if !refused {
			return err
		}
		if private {
			refusal = masked(refusal)
		}
		t.say(tty.Bad, t.Refusal(t.Game.Name(), refusal))
	}
}

func (t *table) play(by rules.Seat, move string) error {
	next, played, err := t.state.Play(by, move)
	if err == nil {
		t.state, t.last = next, rooms.Move{Number: t.last.Number + 1, By: by, Text: played.Public, Answer: played.Answer}
	}
	return err
}

// publicArguments lists the arguments of refusals that quote nothing of the move.
var publicArguments = []any{
	"command", "example", "pass", "drink", "digits", "min", "max", "limit", "lead",
	"n", "row", "length", "want", "have", "figure",
}

// masked returns a refusal that the other player may read, since the next try will be much the same.
func masked(refusal *rules.Refusal) *rules.Refusal {
	args := slices.Clone(refusal.Args)
	for i := 0; i+1 < len(args); i += 2 {
		if !slices.Contains(publicArguments, args[i]) {
			args[i+1] = "•••"
		}
	}
	return &rules.Refusal{Code: refusal.Code, Args: args}
}
