package e2e

import "testing"

func square(name string) string { return `#board [data-move="` + name + `"]` }

func TestTicTacToe(t *testing.T) {
	p := startParty(t, "tictactoe", "")
	p.move(0, square("b2"))

	p.seats[1].tap(square("b2"))
	p.seats[1].read("#notice", "Клетка b2 занята.")
	p.seats[1].see(square("b2") + "[data-ui-blamed]")

	p.move(1, square("b1"))
	p.move(0, square("a1"))
	p.inspect("tictactoe")
	p.move(1, square("a2"))
	p.move(0, square("c3"))
	p.seeWinner(0)
	for _, person := range p.everyone() {
		person.see(".strike")
	}
	p.inspect("tictactoe-end")
}

func TestFiveInARow(t *testing.T) {
	p := startParty(t, "tictactoe", "preset=five&clock=300%2B3")
	for i, name := range []string{"h8", "h9", "g7", "g9", "f6", "f9", "e5", "i9", "o15", "j9"} {
		p.move(i%2, square(name))
	}
	p.seeWinner(1)
	p.inspect("five-in-a-row")
}
