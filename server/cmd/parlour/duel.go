package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/duel"
	"github.com/parlour/parlour/server/internal/referee"
)

var errOnePlayer = errors.New("these options seat one player, and a duel takes two")

type duelCommand struct {
	Game    string   `arg:"" help:"The game to play."`
	A       string   `arg:"" help:"easy, medium, hard, or a program's command line."`
	B       string   `arg:"" help:"Its opponent, likewise."`
	Options []string `arg:"" optional:"" name:"key=value" help:"The game's options."`

	Games    int           `default:"10" placeholder:"N" help:"How many games to play (default: ${default})."`
	Time     time.Duration `default:"5s" placeholder:"DURATION" help:"How long a move may take (default: ${default})."`
	Openings string        `placeholder:"FILE" help:"Further options for each two games, as a line of KEY=VALUE."`
	Seed     *uint64       `placeholder:"N" help:"Make bots and chance repeatable."`
}

func (duelCommand) Help() string {
	return `A and B change seats after each game. A program is started anew for each game. It reads a line of
JSON with "game", "options", "seat" and "view" whenever it is to move, and writes its move as a line.
A crash, an illegal move or silence loses that game.

` + gamesHelp() + `

Examples:

	parlour duel tictactoe hard medium size=9 line=5 --games 20
	parlour duel draughts ./my-bot easy variant=english --time 2s`
}

func (c duelCommand) Run(ctx context.Context, std streams) error {
	config, err := c.config(std)
	if err != nil {
		return err
	}
	var score duel.Score
	for result, failure := range duel.Play(ctx, config) {
		if err = failure; err == nil {
			score.Add(result)
			fmt.Fprintf(std.err, "game %d: %s\n", score.Games(), printable(c.describe(result)))
		}
	}
	if score.Games() == 0 {
		return err
	}
	milliseconds := func(contestant int) float64 { return 1000 * score.CPUPerMove(contestant).Seconds() }
	_, written := fmt.Fprintf(std.out, "%s against %s: %s\nCPU a move: %.1f ms against %.1f ms\n",
		printable(c.A), printable(c.B), &score, milliseconds(0), milliseconds(1))
	return errors.Join(err, written)
}

func (c duelCommand) describe(result duel.Result) string {
	if result.Winner < 0 {
		return "drawn (" + result.Reason + ")"
	}
	names := [2]string{"A", "B"}
	if result.Forfeit == nil {
		return names[result.Winner] + " wins (" + result.Reason + ")"
	}
	if illegal, ok := errors.AsType[duel.IllegalMove](result.Forfeit); ok {
		illegal.Refusal = explain(c.Game, illegal.Refusal)
		result.Forfeit = illegal
	}
	return fmt.Sprintf("%s wins, as %s forfeits: %v", names[result.Winner], names[1-result.Winner], result.Forfeit)
}

func (c duelCommand) config(std streams) (config duel.Config, err error) {
	game, options, err := gameArguments{c.Game, c.Options}.resolve()
	switch {
	case err != nil:
		return config, err
	case game.Players(options) != 2:
		return config, usageError{errOnePlayer}
	case c.Games < 1 || c.Time <= 0:
		return config, usageError{errors.New("--games and --time must be more than 0")}
	}
	config = duel.Config{Game: game, Openings: []rules.Options{options}, Games: c.Games, MoveTime: c.Time, Seed: rand.Uint64()}
	if c.Seed != nil {
		config.Seed = *c.Seed
	}
	for i, name := range []string{c.A, c.B} {
		if slices.Contains(game.Levels(), rules.Level(name)) {
			config.Contestants[i] = duel.Bot(rules.Level(name))
			continue
		}
		parser := shellwords.NewParser()
		command, err := parser.Parse(name)
		if err != nil || len(command) == 0 || parser.Position >= 0 {
			return config, usageError{fmt.Errorf("%q is neither a level nor one command without pipes or redirections", name)}
		}
		config.Contestants[i] = duel.Program(command, std.err)
	}
	if c.Openings != "" {
		config.Openings, err = c.readOpenings(game)
	}
	return config, err
}

// readOpenings returns as many as the games need, each with the command line's options under it.
func (c duelCommand) readOpenings(game *rules.Game) (openings []rules.Options, err error) {
	file, err := os.Open(c.Openings)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	number := 0
	for line, err := range referee.Lines(file) {
		if number++; err == nil && strings.TrimSpace(line) == "" {
			continue
		}
		var opening rules.Options
		if err == nil {
			opening, err = c.parseOpening(game, line)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", c.Openings, number, explain(c.Game, err))
		}
		if openings = append(openings, opening); 2*len(openings) >= c.Games {
			break
		}
	}
	if len(openings) == 0 {
		return nil, fmt.Errorf("%s holds no opening", c.Openings)
	}
	return openings, nil
}

func (c duelCommand) parseOpening(game *rules.Game, line string) (rules.Options, error) {
	options, _ := parseOptions(c.Options) // they have been resolved
	own, err := parseOptions(strings.Fields(line))
	if err != nil {
		return nil, err
	}
	maps.Copy(options, own)
	if _, options, err = game.Start(options); err == nil && game.Players(options) != 2 {
		return nil, errOnePlayer
	}
	return options, err
}
