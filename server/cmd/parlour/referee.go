package main

import (
	"context"
	"math/rand/v2"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/referee"
)

type refereeCommand struct {
	gameArguments

	As   string `enum:"0,1,spectator" default:"spectator" placeholder:"0|1|spectator" help:"Whose view to print (default: ${default})."`
	Seed *int64 `placeholder:"N" help:"Make bots and chance repeatable."`
}

func (refereeCommand) Help() string {
	return `Each line of standard input gets one line of JSON at once, refusals included. A line is one of:

	SEAT MOVE     a move by 0, 1 or chance
	SEAT ?LEVEL   a bot's move for that seat
	chance ?      a random move by chance, which never moves unasked
	new           another match

` + gamesHelp() + `

Examples:

	printf '0 b2\n1 ?easy\n' | parlour referee tictactoe --seed 7
	parlour referee mastermind places=5 --as 1 < moves.txt`
}

func (c refereeCommand) Run(ctx context.Context, std streams) error {
	game, options, err := c.resolve()
	if err != nil {
		return err
	}
	viewers := map[string]rules.Seat{"0": 0, "1": 1, "spectator": rules.Spectator}
	config := referee.Config{Game: game, Options: options, Viewer: viewers[c.As], Seed: rand.Int64()}
	if c.Seed != nil {
		config.Seed = *c.Seed
	}
	return referee.Run(ctx, config, std.in, std.out)
}
