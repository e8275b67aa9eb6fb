package catalog_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/tictactoe"
)

// ply is a move, with the position in which it was made.
type ply struct {
	before rules.Match
	by     rules.Seat
	move   string
}

// playOut returns a match between easy bots.
func playOut(b *testing.B, game *rules.Game) (plies []ply) {
	b.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	match, _, err := game.Start(nil)
	for err == nil && match.Status().Outcome == nil {
		by := match.Status().ToAct.List()[0]
		move := match.Suggest(b.Context(), rules.Easy, by, rng)
		plies = append(plies, ply{match, by, move})
		match, _, err = match.Play(by, move)
	}
	if err != nil {
		b.Fatal(err)
	}
	return plies
}

// BenchmarkMove times what the rules do for a move, averaged over a match: play it, and give the
// status and both seats' views. The json cases also encode those.
func BenchmarkMove(b *testing.B) {
	for _, game := range []*rules.Game{tictactoe.Game, battleship.Game, draughts.Game} {
		plies := playOut(b, game)
		for _, format := range []string{"plain", "json"} {
			b.Run(game.Name()+"/"+format, func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					p := plies[i%len(plies)]
					next, _, err := p.before.Play(p.by, p.move)
					shown := [...]any{next.Status(), next.View(0), next.View(1)}
					if err == nil && format == "json" {
						_, err = json.Marshal(shown)
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
