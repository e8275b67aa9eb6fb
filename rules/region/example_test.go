package region_test

import (
	"fmt"
	"log"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/region"
)

func Example() {
	match, _, err := region.Game.Start(nil)
	if err != nil {
		log.Fatal(err)
	}
	match, _, err = match.Play(0, "set Circle,2 / Rect,3,3 / Triangle,3,4,5 / Rect,5,4 / Circle,1 / Rect,2,1")
	if err != nil {
		log.Fatal(err)
	}
	board := match.View(1).(region.View).Task(1).Puzzle
	fmt.Printf("par %d\n%s\n", board.Par, board.Drawing.Text(48))

	for _, move := range []string{"total 45", "total 52", "rank D,B,A,C,E"} {
		var played rules.Played
		if match, played, err = match.Play(1, move); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s\n", move, played.Answer)
	}
	// Output:
	// par 60
	//                      A
	//                  AAAAAAAAAA
	//                 AAAAAAAAAAAA     BBBBBBBBBBB
	//                AAAAAAAAAAAAAA    BBBBBBBBBBB
	//                AAAAAAAAAAAAAA    BBBBBBBBBBB
	//                 AAAAAAAAAAAA     BBBBBBBBBBB
	//       ###        AAAAAAAAA       BBBBBBBBBBB
	//
	//                      DDDDDDDDDDDDDDDDD
	//                      DDDDDDDDDDDDDDDDD
	//                      DDDDDDDDDDDDDDDDD
	//        CC            DDDDDDDDDDDDDDDDD
	//      CCCCCCC         DDDDDDDDDDDDDDDDD  EEEEEE
	//     CCCCCCCCCC       DDDDDDDDDDDDDDDDD  EEEEEE
	//   CCCCCCCCCCCCCCC    DDDDDDDDDDDDDDDDD  EEEEEE
	//
	//                      FFFFFF
	//                      FFFFFF
	// total 45: higher
	// total 52: close
	// rank D,B,A,C,E: 87
}
