package mastermind_test

import (
	"fmt"
	"log"

	"github.com/parlour/parlour/rules/mastermind"
)

func Example() {
	match, _, err := mastermind.Game.Start(nil)
	if err != nil {
		log.Fatal(err)
	}
	if match, _, err = match.Play(0, "set 1232"); err != nil {
		log.Fatal(err)
	}
	match, played, err := match.Play(1, "1324")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(played.Answer)

	board := match.View(1).(mastermind.View).Task(1).Puzzle
	fmt.Printf("%d guesses left, code %q\n", board.GuessesLeft, board.Code)
	// Output:
	// 1,2
	// 9 guesses left, code ""
}
