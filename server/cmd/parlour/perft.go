package main

import (
	"fmt"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
)

// deepestPerft is beyond any count that would finish, unless nearly every move is forced.
const deepestPerft = 64

type perftCommand struct {
	Depth   int    `arg:"" help:"How many moves each sequence has, counting both sides'."`
	Variant string `placeholder:"V" help:"russian (the default), english, brazilian or international."`
	FEN     string `name:"fen" placeholder:"FEN" help:"The position to count from (default: the start)."`
}

func (perftCommand) Help() string {
	return `No draw rule cuts a sequence short, and routes with the same ends and victims are one move.

Examples:

	parlour perft 9
	parlour perft 7 --variant international --fen W:W31-50:B1-20`
}

func (c perftCommand) Run(std streams) error {
	if c.Depth < 0 || c.Depth > deepestPerft {
		return usageError{fmt.Errorf("the depth must be from 0 to %d, not %d", deepestPerft, c.Depth)}
	}
	options := rules.Options{"variant": c.Variant}
	if _, _, err := draughts.Game.Start(options); err != nil {
		return usageError{explain(draughts.Game.Name(), err)}
	}
	options["fen"] = c.FEN
	count, err := draughts.Perft(options, c.Depth)
	if err != nil {
		return explain(draughts.Game.Name(), err)
	}
	_, err = fmt.Fprintln(std.out, count)
	return err
}
