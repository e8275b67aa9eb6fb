package party_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
)

func arena(minutes int, games ...string) party.Plan {
	p := plan(party.Arena, games...)
	p.Minutes, p.Countdown = minutes, 100*time.Second
	return p
}

// playing describes the tables that are playing, as in "AB CD".
func (e *fixture) playing() string {
	var pairs []string
	for _, table := range e.view().Rounds[0].Tables {
		if a, b := table.Players[0].Name, table.Players[1].Name; table.State == party.Playing {
			pairs = append(pairs, min(a, b)+max(a, b))
		}
	}
	return strings.Join(pairs, " ")
}

// rule ends a player's match in the arena, with a win for them or a draw.
func (e *fixture) rule(name string, wins bool) {
	e.Helper()
	for i := 0; e.call(name).Duty != party.Play; i++ {
		e.same(i < 60, true)
		e.wait(time.Second)
	}
	call, winner := e.call(name), rules.Nobody
	if wins {
		winner = call.Seat
	}
	e.do(func() error { return e.hub.Rule(e.ctx, call.Table.Code, winner) })
}

func TestAnArenaPairsWhoeverIsFreeAndRotatesTheGames(t *testing.T) {
	run(t, func(e *fixture) {
		e.start(arena(10, "mastermind"), "ABCDE")
		e.same(e.playing(), "AB CD")
		e.same(e.call("A").Table.Game, "mastermind")
		e.same(e.call("E").Duty, party.AwaitRound)

		e.rule("B", true)
		e.same(e.playing(), "CD") // they read their result
		e.wait(6 * time.Second)
		e.same(e.playing(), "CD AE") // A is nearer to E in the standings
		e.same(e.call("E").Table.Game, "tictactoe")
		e.each("F", e.enter)
		e.same(e.playing(), "CD AE BF")
	})
}

func TestLastOpponentsInAnArenaWaitALittleForOthers(t *testing.T) {
	run(t, func(e *fixture) {
		e.start(arena(10), "ABCD")
		e.rule("A", true)
		e.wait(8 * time.Second)
		e.same(e.playing(), "CD")
		e.rule("C", true)
		e.wait(6 * time.Second)
		e.same(e.playing(), "AC BD")

		e.rule("A", true)
		e.wait(16 * time.Second)
		e.same(e.playing(), "BD AC")
	})
}

func TestAnArenaDoublesPointsAfterTwoWins(t *testing.T) {
	run(t, func(e *fixture) {
		e.start(arena(10), "AB")
		for i, want := range []string{"1A2 2B0", "1A4 2B0", "1A8 2B0", "1A10 2B1", "1A12 2B1"} {
			e.rule("A", i != 3)
			e.same(ranks(e.view().Standings), want)
		}
		e.same(e.view().Rounds[0].Tables[2].Points[e.view().Rounds[0].Tables[2].SeatOf(e.guest("A"))], 4)
		e.ok(e.party.Correct(e.ctx, e.id, 2, rules.Nobody))
		e.same(ranks(e.view().Standings), "1A8 2B2")
	})
}

func TestAnArenaPairsOnlyThosePresentAndRestsANoShow(t *testing.T) {
	run(t, func(e *fixture) {
		here := map[string]bool{e.guest("A"): true, e.guest("B"): true}
		defer e.party.UsePresence(func(guest string) bool { return here[guest] })()
		id, err := e.party.Create(e.ctx, arena(10))
		e.ok(err)
		e.id = id
		e.each("ABCD", e.enter)
		e.wait(time.Minute)
		e.do(func() error { return e.party.Start(e.ctx, id) })
		e.same(e.playing(), "AB")

		e.wait(2 * time.Minute) // A never moves
		e.same(e.call("A").Duty, party.Away)
		e.same(ranks(e.view().Standings[:1]), "1B2")
		e.party.Attend(id, e.guest("C"))
		e.wait(time.Second)
		e.same(e.playing(), "BC")
		e.each("AD", e.enter)
		e.same(e.playing(), "BC AD")
	})
}

func TestAnArenaCountsOnlyTimeInPlayAndPlaysOutItsLastMatches(t *testing.T) {
	run(t, func(e *fixture) {
		e.start(arena(1), "AB")
		e.wait(25 * time.Second)
		e.close()
		time.Sleep(time.Hour)
		e.open()
		e.same(e.view().Remaining, 40*time.Second)
		e.ok(e.hub.ChangeHouse(e.ctx, func(h *rooms.House) { h.Paused = true }))
		e.wait(time.Hour)
		e.ok(e.hub.ChangeHouse(e.ctx, func(h *rooms.House) { h.Paused = false }))
		e.rule("A", true)
		e.wait(42 * time.Second)
		e.same([]any{e.view().Phase, e.view().Remaining, e.playing()}, []any{party.Running, "0s", "AB"})
		e.refused("tournament-late", e.party.Enter(e.ctx, e.id, e.guest("C")))
		e.rule("A", true)
		e.same([]any{e.view().Phase, ranks(e.view().Podium)}, []any{party.Finished, "1A4"})
	})
}

func TestALongArenaShowsAndKeepsOnlyItsLatestTables(t *testing.T) {
	run(t, func(e *fixture) {
		e.start(arena(60), "AB")
		for range 60 {
			e.rule("A", false)
		}
		current, err := e.party.Current(e.ctx, e.id)
		e.ok(err)
		e.same([]int{len(current.Rounds[0].Tables), len(e.view().Rounds[0].Tables)}, []int{13, 60})
		e.same(e.hub.Resident() < 30, true)
	})
}

// arenaStory ends each match as soon as it can. A crash may shift the time, and so is judged by what must hold anyway.
func arenaStory(e *fixture) {
	e.start(arena(1, "mastermind"), "ABC")
	e.each("D", e.enter)
	for i := 0; e.view().Phase != party.Finished; i++ {
		e.same(i < 100, true)
		for _, table := range e.view().Rounds[0].Tables {
			if table.State == party.Playing {
				e.do(func() error { return e.hub.Rule(e.ctx, table.Code, 0) })
			}
		}
		e.wait(15 * time.Second)
	}
	results, err := e.hub.Results(e.ctx)
	e.ok(err)
	tables, byCode := e.view().Rounds[0].Tables, map[string][2]string{}
	for _, result := range results {
		byCode[result.Code] = result.Players
	}
	for _, table := range tables {
		e.same(byCode[table.Code], [2]string{table.Players[0].ID, table.Players[1].ID})
		e.same(*table.Result, rules.Outcome{Winner: 0, Reason: "ruled"})
	}
	e.same([]any{len(results), len(tables) >= 6, len(e.hub.OpenTables(e.ctx))}, []any{len(tables), true, 0})
}

func TestAFailureAtAnyAppendInAnArenaDoublesAndLosesNothing(t *testing.T) {
	var appends int
	run(t, func(e *fixture) { arenaStory(e); appends = e.store.appends })
	for at := 1; at <= appends; at++ {
		for mode := range 4 {
			writes, survives := mode&1 != 0, mode&2 != 0
			t.Run(fmt.Sprintf("append=%d/written=%t/survives=%t", at, writes, survives), func(t *testing.T) {
				run(t, func(e *fixture) {
					e.store.dieAt, e.store.writes, e.survives = at, writes, survives
					arenaStory(e)
					e.same(e.store.appends >= at, true)
				})
			})
		}
	}
}
