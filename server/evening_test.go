package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/testswitch"
	"github.com/parlour/parlour/web/i18n"
)

// tell sends a command with these fields, which start with a comma, and returns the reply.
func (p *peer) tell(kind, fields string) message {
	p.t.Helper()
	return p.ask(strings.TrimSuffix(p.command(kind, ""), "}") + fields + "}")
}

// sealedTwins holds, by the first of two secrets, a guess that only it makes right. Region's twins share their total.
var sealedTwins = map[string]string{"set cat // pet": "cat", "set moon": "moon", "set konj": "konj", "set 1234": "1234", fleet: "c7"}

func TestASecretChangesNoByteThatASpectatorsPicksBring(t *testing.T) {
	for _, match := range twinMatches {
		guess, differs := sealedTwins[match.secrets[0]]
		if differs = differs && match.secrets[1] != swappedFleet; match.game == "potions" { // its deals differ between rooms
			continue
		}
		if match.game == "region" {
			guess = "52.7"
		}
		t.Run(match.game+match.options, func(t *testing.T) {
			onVirtualTime(t, func(t *testing.T, s *site) {
				ana, boris, vera := s.guest("Ana"), s.guest("Boris"), s.guest("Vera")
				var during [2]transcripts
				var points [2]string
				for i, secret := range match.secrets {
					during[i], points[i] = match.pickThroughout(secret, guess, ana, boris, vera)
				}
				for channel, sent := range during[0] {
					if other := during[1][channel]; sent != other || strings.Contains(sent, i18n.Missing) {
						t.Errorf("%s: %s", channel, difference(sent, other))
					}
				}
				message{t, during[0]["spectator, states"]}.says(`"split":[0,1]`)
				if differs && points[0] == points[1] {
					t.Errorf("a right and a wrong guess both give %s", points[0])
				}
			}, func(s *site) { s.config.NoRateLimits = true })
		})
	}
}

// pickThroughout has Vera predict, guess and react after every move. It returns what she and Boris are
// sent meanwhile, and the spectators in the record.
func (match twins) pickThroughout(secret, guess string, ana, boris, vera client) (transcripts, string) {
	code := ana.create(fmt.Sprintf(`{"game":%q,"options":%s}`, match.game, match.options))
	boris.join(code).is(http.StatusOK)
	players, picker, heard := [2]*peer{ana.enter(code), boris.enter(code)}, vera.enter(code), transcripts{}
	listeners := map[string]*peer{}
	for name, reader := range map[string]client{"player": boris, "spectator": vera} {
		listeners[name+", states"] = reader.dial(socketOf(code) + "?audience")
		listeners[name+", patches"] = reader.dial(socketOf(code) + "?format=html")
	}
	listen := func() {
		passASecond()
		for name, listener := range listeners {
			heard.add(name, strings.ReplaceAll(strings.Join(listener.catchUp(), "\n"), code, "CODE"))
		}
	}
	listen()
	for _, line := range append([]string{"0 " + secret}, match.moves...) {
		mover := players[line[0]-'0']
		mover.ask(mover.command("move", line[2:]))
		listen()
		for _, pick := range [][2]string{{"predict", `,"seat":1`}, {"sealed-guess", fmt.Sprintf(`,"side":0,"text":%q`, guess)}, {"react", `,"reaction":"wow"`}} {
			reply := picker.tell(pick[0], pick[1])
			heard.add("replies", reply.text("type"), reply.text("answer"), reply.text("message"))
		}
		listen()
	}
	players[0].do("resign", "")
	return heard, fmt.Sprint(vera.get(roomAPI(code) + "/matches/1").is(http.StatusOK).fields()["spectators"])
}

func TestWhoeverGoesAlongReachesTheLatestRoomAndAPinFollowsIt(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		host := s.browser().with("Authorization", "Bearer sesame")
		s.startMatch(`{"game":"mastermind"}`)
		first := s.startMatch(ticTacToe)
		host.post("/host/house", "pinned="+strings.ToLower(first.code)).is(http.StatusSeeOther)
		code := first.code
		for _, game := range []string{"dice", "draughts"} {
			ana, boris := first.ana.enter(code), first.boris.enter(code)
			ana.do("resign", "")
			ana.tell("another-game", `,"game":"`+game+`"`).has(`{"type":"ack"}`)
			boris.tell("another-game", "").has(`{"type":"ack"}`)
			passASecond()
			code = first.ana.get(roomAPI(code)).text("next")
		}
		first.ana.get(roomAPI(code)).has(`{"game":"draughts","seat":0,"score":{"wins":[0,2],"draws":0}}`)
		s.browser().get("/r/" + first.code).says("go-along")
		s.browser().get("/r/" + first.code + "?along").leadsTo("/r/" + code)
		s.stranger().get("/tv").says(`id="tv-` + code + `" class="tv-match"`)

		private := s.startMatch(`{"game":"dice","listed":false}`)
		host.with("Accept", "*/*").post("/host/house", "pinned="+private.code).fails(http.StatusBadRequest, "not-listed")
	}, withHostKey("sesame"))
}

func TestAGuestsPageHasTheRecordAgainstMeAndNoPrivateRoom(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		room := s.startMatch(ticTacToe)
		ana, boris := room.connect()
		for range 2 {
			boris.do("resign", "")
			boris.do("rematch", "")
			ana.do("rematch", "")
		}
		private := room.ana.create(`{"game":"dice","listed":false}`)
		room.boris.join(private)
		room.ana.enter(private).do("resign", "")

		path := room.boris.get("/leaderboard").finds(`href="\.(/guests/\w+)">(?:<[^>]*>)*Ana<`)
		room.boris.get(path).says("you 1, Ana 2, drawn 0")
		stranger := s.browser().get(path)
		stranger.says("Won 2 · drawn 0 · lost 0")
		stranger.says("not played each other")
		stranger.omits(room.code)
		stranger.omits(private)
		s.browser().get("/guests/nobody").is(http.StatusNotFound)

		keepsake := room.ana.get("/me/keepsake.svg").hasHeader("Content-Type", "image/svg+xml")
		keepsake.says("The evening: place 1 of 2")
		keepsake.says("Beat Boris at Tic-tac-toe")
		passASecond()
		for range 2 {
			s.browser().with("Authorization", "Bearer sesame").post("/host/evenings", "ending=1").is(http.StatusSeeOther)
		}
		room.ana.get("/me/keepsake.svg").omits("Boris")
		room.ana.get("/api/v1/leaderboard").has(`{"overall":[],"evening":2,"evenings":2}`)
		room.ana.get("/leaderboard?evening=1").says("Boris")
		room.ana.get("/api/v1/leaderboard?evening=3").fails(http.StatusNotFound, "no-evening")
		room.boris.get(path).says("you 1, Ana 2")
	}, withHostKey("sesame"))
}

func TestANewGuestIsAskedForANameUntilTheyKeepOne(t *testing.T) {
	s := newSite(t)
	const asked = `id="introduction"`
	guest, room := s.browser(), s.startMatch(ticTacToe)
	watching := guest.get("/r/" + room.code)
	watching.says(asked)
	watching.says(`role="grid"`)
	guest.post("/settings", "face=0").is(http.StatusBadRequest)
	guest.post("/settings", "face="+guest.get("/").finds(`name="face" value="(\d+)" checked`)).is(http.StatusSeeOther)
	s.restart()
	guest.get("/").omits(asked)
}

// It is not parallel, since it weighs the whole process.
func TestTheBigScreenRunsTwoHoursWithoutGrowing(t *testing.T) {
	testswitch.Slow(t)
	synctest.Test(t, func(t *testing.T) {
		s := openSite(t, inMemory, func(s *site) { s.config.NoRateLimits = true })
		tv := s.stranger().openPage("/tv/socket")
		hub, guests := s.hub, []string{s.guestID("Ana"), s.guestID("Boris"), s.guestID("Vera")}
		weighAfter := func(minutes int) (heap uint64, goroutines int) {
			for range minutes {
				playWatchedMatch(t, hub, guests)
				tv.catchUp()
				time.Sleep(39 * time.Second)
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.GC() // which empties the pools
			runtime.ReadMemStats(&stats)
			return stats.HeapAlloc, runtime.NumGoroutine()
		}
		early, earlyGoroutines := weighAfter(30)
		late, lateGoroutines := weighAfter(90)
		t.Logf("the heap went from %d to %d bytes, and the goroutines from %d to %d", early, late, earlyGoroutines, lateGoroutines)
		if late > early+early/4 || lateGoroutines > earlyGoroutines+4 {
			t.Error("it has grown")
		}
	})
}

func (s *site) guestID(name string) string {
	guest, _, err := s.hub.NewGuest(s.t.Context(), name)
	must(s.t, err)
	return guest.ID
}

// playWatchedMatch takes 20 seconds. It opens no socket, which the test would keep to its end.
func playWatchedMatch(t *testing.T, hub *rooms.Hub, guests []string) {
	code, err := hub.Create(t.Context(), guests[0], 0, rooms.Settings{Game: "tictactoe", Listed: true})
	must(t, err)
	_, err = hub.Join(t.Context(), code, guests[1])
	must(t, err)
	var watches []*rooms.Watch
	for _, guest := range guests {
		watch, err := hub.Watch(t.Context(), code, guest, func() {})
		must(t, err)
		defer watch.Close()
		watches = append(watches, watch)
	}
	for i, square := range []string{"a1", "b1", "a2", "b2", "a3"} {
		mover, turn := watches[i%2], watches[0].Latest().View(rules.Seat(i%2)).Turn
		_, reacting := watches[2].Do(t.Context(), rooms.Command{Kind: rooms.React, ID: "r", Match: 1, Reaction: "wow"})
		_, predicting := watches[2].Do(t.Context(), rooms.Command{Kind: rooms.Predict, ID: square, Match: 1, Seat: new(0)})
		_, moving := mover.Do(t.Context(), rooms.Command{Kind: rooms.Play, ID: square, Match: 1, Turn: turn, Move: square})
		must(t, errors.Join(reacting, predicting, moving))
		time.Sleep(4 * time.Second)
	}
}
