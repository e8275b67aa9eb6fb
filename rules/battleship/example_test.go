package battleship_test

import (
	"fmt"
	"log"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
)

func Example() {
	match, _, err := battleship.Game.Start(rules.Options{"mode": "one-way"})
	if err != nil {
		log.Fatal(err)
	}
	play := func(by rules.Seat, move string) (played rules.Played) {
		if match, played, err = match.Play(by, move); err != nil {
			log.Fatal(err)
		}
		return played
	}
	play(0, `place
		1010111100
		0000000000
		1110111000
		0000000000
		1101101100
		0000000000
		1010000000
		0000000000
		0000000000
		0000000000`)
	for _, square := range []string{"a1", "d1", "e1"} {
		fmt.Println(square, play(1, square).Answer)
	}
	fmt.Println(match.View(1).(battleship.View).Task(1).Puzzle.Rows[0])
	// Output:
	// a1 sunk
	// d1 miss
	// e1 hit
	// X..ox.....
}
