package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/draughts/pdn"
	"github.com/parlour/parlour/web/i18n"
)

type pdnCommand struct {
	File    string `arg:"" help:"The PDN file, or - for standard input."`
	Variant string `placeholder:"V" help:"Replay every game as russian, english, brazilian or international."`
	JSON    bool   `help:"Print one JSON object."`
}

func (pdnCommand) Help() string {
	return `Without --variant, a game is replayed by its GameType tag or else by the rules that its moves obey.
The exit status is 1 if any game cannot be replayed; the others are still reported.

Examples:

	parlour pdn championship.pdn
	parlour pdn - --variant brazilian --json < games.pdn`
}

func (c pdnCommand) Run(std streams) error {
	if _, _, err := draughts.Game.Start(rules.Options{"variant": c.Variant}); err != nil {
		return usageError{explain(draughts.Game.Name(), err)}
	}
	source, err := std.open(c.File)
	if err != nil {
		return err
	}
	defer source.Close()
	games, err := pdn.Read(source, c.Variant)
	if err != nil {
		return explain(draughts.Game.Name(), err)
	}

	write := writeGames
	if c.JSON {
		write = writeGamesJSON
	}
	if err := write(std.out, games); err != nil {
		return err
	}
	failed := 0
	for _, game := range games {
		if game.Fault != nil {
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d games cannot be replayed", failed, len(games))
	}
	return nil
}

// writeGames prints a line for each game, and indented lines for whatever needs a second look.
func writeGames(w io.Writer, games []pdn.Entry) error {
	out := bufio.NewWriter(w)
	for i, game := range games {
		variant := cmp.Or(game.Options["variant"], "unknown variant")
		if game.Inferred {
			variant += " (inferred)"
		}
		length := fmt.Sprintf("%d plies", len(game.Moves))
		if len(game.Moves) == 1 {
			length = "1 ply"
		}
		fmt.Fprintf(out, "%d. %s – %s, %s, %s, %s\n",
			i+1, cmp.Or(game.Players[0], "?"), cmp.Or(game.Players[1], "?"), cmp.Or(game.Result, "*"), variant, length)
		for _, place := range game.Guessed {
			fmt.Fprintf(out, "   note: %s: fits several moves, and nothing later says which\n", placeText(place))
		}
		for _, leg := range game.Legs[min(1, len(game.Legs)):] {
			fmt.Fprintf(out, "   note: %s: played on after an automatic draw\n", placeText(leg.From))
		}
		if game.Fault != nil {
			fmt.Fprintf(out, "   error: %s\n", faultText(game.Fault))
		}
	}
	return out.Flush()
}

func writeGamesJSON(w io.Writer, games []pdn.Entry) error {
	type report struct {
		Variant *string `json:"variant"`
		Plies   int     `json:"plies"`
		Error   *string `json:"error"`
	}
	reports := make([]report, len(games))
	for i, game := range games {
		reports[i].Plies = len(game.Moves)
		if variant, known := game.Options["variant"]; known {
			reports[i].Variant = &variant
		}
		if game.Fault != nil {
			reports[i].Error = new(fmt.Sprintf("game %d, %s", i+1, faultText(game.Fault)))
		}
	}
	return json.NewEncoder(w).Encode(map[string][]report{"games": reports})
}

func placeText(place pdn.Place) string {
	if place.Move == "" {
		return fmt.Sprintf("line %d", place.Line)
	}
	return fmt.Sprintf("line %d, move %d (%s)", place.Line, place.Number, place.Move)
}

func faultText(fault *pdn.Fault) string {
	return placeText(fault.Place) + ": " + i18n.Match("en").Refusal(draughts.Game.Name(), fault.Cause)
}
