package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/terminal"
	"github.com/parlour/parlour/web/i18n"
)

// terminalFlags are the flags of the commands that a person plays by.
type terminalFlags struct {
	Lang string `placeholder:"LANG" help:"A language, such as en, de or sr-Latn. By default, your locale's language."`
}

func (f terminalFlags) config(std streams) (terminal.Config, error) {
	// English is also what an unknown language gets.
	if f.Lang != "" && i18n.Match(f.Lang).Code == "en" && !strings.HasPrefix(strings.ToLower(f.Lang)+"-", "en-") {
		var codes []string
		for _, lang := range i18n.Languages() {
			codes = append(codes, lang.Code)
		}
		return terminal.Config{}, usageError{fmt.Errorf("--lang must be one of %s, not %q", strings.Join(codes, ", "), f.Lang)}
	}
	// Dying of a closed pipe would leave the keyboard raw.
	signal.Ignore(syscall.SIGPIPE)
	// The file itself is needed, to tell a keyboard and stop its echo.
	return terminal.Config{In: os.Stdin, Out: std.out, Err: std.err, Lang: f.Lang, Getenv: os.Getenv}, nil
}

type playCommand struct {
	gameArguments
	terminalFlags

	Bot  string `placeholder:"LEVEL" help:"Play against a bot: easy, medium or hard."`
	Seat *int   `placeholder:"0|1" help:"Your seat against the bot. By default you guess where one player sets, and otherwise you start."`
	Seed *int64 `placeholder:"N" help:"Make the bot and chance repeatable."`
}

func (playCommand) Help() string {
	return `Two people share the keyboard, and their secrets are typed unseen. In the game, ? gives its rules and moves.

` + gamesHelp() + `

Examples:

	parlour play battleship
	parlour play mastermind --bot easy
	parlour play hangman alphabet=ru --lang ru`
}

func (c playCommand) Run(ctx context.Context, std streams) error {
	game, options, err := c.resolve()
	if err != nil {
		return err
	}
	match := terminal.Match{Game: game, Options: options, Bot: rules.Level(strings.ToLower(c.Bot)), Seed: rand.Int64()}
	if c.Seed != nil {
		match.Seed = *c.Seed
	}
	if match.Seat, err = c.seatIn(match); err != nil {
		return usageError{err}
	}
	config, err := c.config(std)
	if err != nil {
		return err
	}
	return terminal.Play(ctx, config, match)
}

// seatIn checks the flags that seat a bot, and returns the person's seat.
func (c playCommand) seatIn(match terminal.Match) (rules.Seat, error) {
	switch levels := match.Game.Levels(); {
	case match.Bot == "" && c.Seat != nil:
		return 0, errors.New("--seat needs --bot")
	case match.Bot == "":
		return 0, nil
	case !slices.Contains(levels, match.Bot):
		return 0, fmt.Errorf("--bot must be one of %v, not %q", levels, c.Bot)
	case match.Game.Players(match.Options) == 1:
		return 0, errors.New("this is a game for one, with no seat for a bot")
	case c.Seat == nil && match.Options["mode"] == rules.OneWay:
		return 1, nil
	case c.Seat == nil:
		return 0, nil
	case *c.Seat != 0 && *c.Seat != 1:
		return 0, fmt.Errorf("--seat must be 0 or 1, not %d", *c.Seat)
	default:
		return rules.Seat(*c.Seat), nil
	}
}
