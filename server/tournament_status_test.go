package server_test

import (
	"net/http"
	"testing"
	"time"
)

func TestATournamentComesInTheDetailThatIsAskedFor(t *testing.T) {
	c, _ := startKnockout(newSite(t, withHostKey("sesame")))
	c.host.post(c.hostPath("correct"), "table=1&winner=0").leadsTo(c.page)
	c.host.post(c.hostPath("correct"), "table=2&winner=0").leadsTo(c.page)
	for query, want := range map[string]int{"": 3, "?detail=all": 3, "?detail=round": 1} {
		if tables, _ := c.ana.get(c.api + query).fields()["tables"].([]any); len(tables) != want {
			t.Errorf("%q gives %d tables, want %d", query, len(tables), want)
		}
	}
	c.ana.post(c.api+"/ready?detail=none", "").fails(http.StatusBadRequest, "bad-field")
	c.ana.get(c.api + "?detail=status").has(`{"round":2,"duty":"get-ready"}`)
	ready := c.ana.post(c.api+"/ready?detail=status", "")
	ready.has(`{"duty":"await-opponent"}`)
	ready.omits("standings")
	ready.omits("tables")
}

func TestATournamentsSocketTellsAProgramOfEachChangeAndNothingElse(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		c := enterTournament(s, tournamentPlan)
		_, missing := c.ana.handshake("/api/v1/tournaments/none/socket")
		missing.fails(http.StatusNotFound, "no-tournament")
		ana, stranger := c.ana.dial(c.api+"/socket"), s.stranger().dial(c.api+"/socket")
		ana.next().has(`{"type":"tournament","duty":"await-start"}`)
		c.host.post(c.api+"/start", "").is(http.StatusOK)
		ana.next().has(`{"duty":"get-ready","round":1}`)

		time.Sleep(time.Second)
		c.boris.create(ticTacToe) // a change, but not to the tournament
		time.Sleep(time.Second)
		ana.send(`{"type":"ping"}`)
		ana.next().has(`{"type":"pong"}`)

		c.host.does("/host/house", "paused=yes")
		ana.next().has(`{"paused":true}`)
		c.seat(c.boris, c.ana)
		ana.until(`{"duty":"play"}`)
		stranger.until(`{"paused":true,"duty":"","table":null}`)
		c.host.does("/host/erase", "confirm=yes")
		ana.isDropped()
		stranger.isDropped()
	}, withHostKey("sesame"))
}

func TestANoShowReturnsByOpeningAPage(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		c := enterTournament(s, `{"format":"swiss","games":[{"game":"tictactoe"}],"clock":"300+2","countdown":5}`)
		s.guest("Vera").post(c.api+"/enter", "").is(http.StatusOK)
		c.host.post(c.api+"/start", "").is(http.StatusOK)
		c.boris.post(c.api+"/ready", "").is(http.StatusOK)
		c.boris.dial(c.api + "/socket").until(`{"round":2}`)
		c.ana.get(c.api).has(`{"duty":"away","table":null,"players":2}`)
		c.ana.get(c.page).says("had no page open")

		c.ana.dial(c.page + "/socket").hears("You are back in")
		c.ana.get(c.api).has(`{"duty":"await-round","players":3}`)
	}, withHostKey("sesame"))
}

func TestAPlayerWhoWaitsInTheirLastRoomIsToldThatTheArenaIsOver(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		c := enterTournament(s, `{"format":"arena","minutes":1,"games":[{"game":"tictactoe"}],"clock":"300+2","countdown":120}`)
		c.ana.openPage("/here/socket")
		elsewhere := c.boris.openPage("/here/socket")
		c.host.post(c.api+"/start", "").is(http.StatusOK)
		elsewhere.catchUp()
		code, _ := c.ana.get(c.api).fields()["table"].(map[string]any)["code"].(string)
		player, spectator := c.ana.openRoom(code), s.guest("Vera").openRoom(code)
		c.boris.post(c.api+"/withdraw", "").is(http.StatusOK)
		c.host.post(c.hostPath("correct"), "table=1&winner=draw").leadsTo(c.page)
		player.isCalled("")
		c.ana.get(c.page).says("<small>resting")

		time.Sleep(time.Minute)
		player.isCalled("over " + c.id).says("The tournament is over.")
		spectator.isCalled("")
		elsewhere.isCalled("")
		time.Sleep(10 * time.Minute)
		c.ana.openRoom(code).isCalled("")
	}, withHostKey("sesame"))
}
