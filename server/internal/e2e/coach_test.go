package e2e

import "testing"

func TestTheCoachExplainsOnlyAFinishedMatch(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "tictactoe", "")
	for i, name := range []string{"a1", "b1", "b2", "c3", "a3", "a2"} {
		p.move(i%2, square(name))
	}
	pupil := p.seats[1]
	pupil.open(p.path + "/matches/1?coach")
	pupil.see("#typed-move") // it leads back to the room
	p.move(0, square("c1"))

	pupil.tap(`#doings a[href$="/matches/1"]`)
	pupil.tap(`body[data-ui-ready] a[href*="?coach"]`)
	pupil.see("body[data-ui-ready] #coach svg")
	pupil.tap(`[data-goto="2"]`)
	pupil.see(`#advice[data-blunder]`)
	pupil.see(`[data-look="2"][data-blunder]`)
	pupil.inspect("coach")
}

func TestAGuestLeftWaitingPlaysABot(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	guest := newPerson(t, startParlour(t).address, phone, "en")
	guest.createRoom("tictactoe", "")
	guest.tap(`[data-level="hard"]`)
	guest.tap(square("a1"))
	guest.see(square("b2") + `[data-state="o"]`) // every other reply loses
}
