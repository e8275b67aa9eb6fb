package hangman_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
)

func Example() {
	match, _, err := hangman.Game.Start(rules.Options{"lives": "3"})
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range []string{"set Café crème // A drink", "e", "z", "c", "solve cafe creme"} {
		var played rules.Played
		if match, played, err = match.Play(match.Status().ToAct.List()[0], move); err != nil {
			log.Fatal(err)
		}
		puzzle := match.View(rules.Spectator).(hangman.View).Sides[0].Puzzle
		for _, cell := range puzzle.Cells {
			fmt.Print(cmp.Or(cell.Text, "_"))
		}
		fmt.Printf("  %d lives after %q\n", puzzle.LivesLeft, played.Public)
	}
	// Output:
	// ____ _____  3 lives after "set // A drink"
	// ___é __è_e  3 lives after "e"
	// ___é __è_e  2 lives after "z"
	// C__é c_è_e  2 lives after "c"
	// Café crème  2 lives after "solve cafe creme"
}
