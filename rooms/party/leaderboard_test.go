package party_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
)

func (e *fixture) arrange(game, first, second string) string {
	a := rooms.Arrangement{Players: [2]string{first, second}, Settings: rooms.Settings{Game: game}}
	err := rooms.ErrConflict
	for try := 0; try < 5 && errors.Is(err, rooms.ErrConflict); try++ { // a code may be taken
		a.Code = rooms.NewCode()
		err = e.hub.Arrange(e.ctx, a)
	}
	e.ok(err)
	return a.Code
}

func (e *fixture) leaders() (told string) {
	board, err := e.party.Leaderboard(e.ctx, 10)
	e.ok(err)
	for _, leader := range board.Overall {
		told += fmt.Sprint(leader.Rank, leader.Player.Name, leader.Points, " ")
	}
	for _, ladder := range board.Games {
		told += ladder.Game
		for _, leader := range ladder.Leaders {
			told += fmt.Sprint(" ", leader.Player.Name, leader.Rating)
		}
	}
	return told
}

func TestTheLeaderboardRatesOnlyRatedMatchesBetweenPeople(t *testing.T) {
	run(t, func(e *fixture) {
		a, b, c := e.guest("A"), e.guest("B"), e.guest("C")
		e.ok(e.hub.Rule(e.ctx, e.arrange("tictactoe", a, b), 0))
		e.same(e.leaders(), "1A1 2B0 tictactoe A1516 B1484")
		second := e.arrange("tictactoe", a, b)
		e.ok(e.hub.Rule(e.ctx, second, 0))
		e.same(e.leaders(), "1A2 2B0 tictactoe A1531 B1469")
		e.ok(e.hub.Rule(e.ctx, second, rules.Nobody))

		e.ok(e.hub.Rule(e.ctx, e.arrange("region", c, b), 0))
		e.ok(e.hub.Rule(e.ctx, e.arrange("tictactoe", c, rooms.BotGuest(rules.Easy)), 0))
		e.ok(e.hub.CloseRoom(e.ctx, e.arrange("tictactoe", c, a)))
		solo, err := e.hub.Create(e.ctx, c, 0, rooms.Settings{Game: "dice", Options: rules.Options{"mode": "solo"}})
		e.ok(err)
		e.ok(e.hub.Rule(e.ctx, solo, 0))
		e.same(e.leaders(), "1A1.5 2C1 3B0.5 tictactoe A1515 B1485")

		e.start(plan(party.Knockout), "DBCA")
		e.same(e.round(), "A-D C-B")
	})
}

func TestEachEveningHasTablesOfItsOwn(t *testing.T) {
	run(t, func(e *fixture) {
		a, b, c := e.guest("A"), e.guest("B"), e.guest("C")
		watchedWin := func(winner, loser string) {
			code := e.arrange("tictactoe", winner, loser)
			watch, err := e.hub.Watch(e.ctx, code, c, func() {})
			e.ok(err)
			defer watch.Close()
			_, err = watch.Do(e.ctx, rooms.Command{Kind: rooms.Predict, ID: "p", Match: 1, Seat: new(0)})
			e.ok(err)
			e.ok(e.hub.Rule(e.ctx, code, 0))
			e.wait(time.Second)
		}
		told := func(evening int) string {
			board, err := e.party.LeaderboardOf(e.ctx, evening, 1)
			e.ok(err)
			return fmt.Sprint(board.Evening, "/", board.Evenings, board.Overall[0].Player.Name, board.Overall[0].Points, board.Spectators[0].Player.Name, board.Spectators[0].Points)
		}
		watchedWin(a, b)
		e.same(told(0), "1/1A1C100")
		watchedWin(a, rooms.BotGuest(rules.Easy))
		e.same(told(0), "1/1A1C200")
		e.ok(e.hub.ChangeHouse(e.ctx, func(h *rooms.House) { h.Evenings = append(h.Evenings, time.Now()) }))
		e.same(e.leaders(), "")
		watchedWin(b, a)
		e.restart()
		e.same([]string{told(0), told(1)}, []string{"2/2B1C100", "1/2A1C200"})
		_, err := e.party.LeaderboardOf(e.ctx, 3, 1)
		e.refused("no-evening", err)
	})
}
