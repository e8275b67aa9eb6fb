package draughts_test

import (
	"fmt"
	"log"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
)

func ExampleView_Cell() {
	show := func(match rules.Match) {
		view := match.View(rules.Spectator).(draughts.View)
		for _, row := range "87654321" {
			for _, column := range "ABCDEFGH" {
				fmt.Print(view.Cell(string(column) + string(row)))
			}
			fmt.Println()
		}
	}

	match, _, err := draughts.Game.Start(nil)
	if err != nil {
		log.Fatal(err)
	}
	show(match)
	for seat, move := range []string{"C3 D4", "H6 G5"} {
		if match, _, err = match.Play(rules.Seat(seat), move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println()
	show(match)
	// Output:
	// XBXBXBXB
	// BXBXBXBX
	// XBXBXBXB
	// XXXXXXXX
	// XXXXXXXX
	// WXWXWXWX
	// XWXWXWXW
	// WXWXWXWX
	//
	// XBXBXBXB
	// BXBXBXBX
	// XBXBXBXX
	// XXXXXXBX
	// XXXWXXXX
	// WXXXWXWX
	// XWXWXWXW
	// WXWXWXWX
}
