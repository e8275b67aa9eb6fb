package dice_test

import (
	"fmt"
	"log"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/dice"
)

func Example() {
	match, _, err := dice.Game.Start(nil)
	if err != nil {
		log.Fatal(err)
	}
	play := func(by rules.Seat, move string) (played rules.Played) {
		if match, played, err = match.Play(by, move); err != nil {
			log.Fatal(err)
		}
		return played
	}
	fmt.Println(play(0, "bet 8 10").Public)
	fmt.Println(play(1, "bet 6 10").Public)
	fmt.Println(play(rules.Chance, "roll 3 5").Answer)

	for _, result := range match.View(rules.Spectator).(dice.View).Rounds[0].Results {
		fmt.Printf("%d on %d: %+d\n", result.Stake, result.Call, result.Gain)
	}
	// Output:
	// bet
	// bet
	// 140,90
	// 10 on 8: +40
	// 10 on 6: -10
}
