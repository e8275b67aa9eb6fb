package server_test

import (
	"net/http"
	"testing"
	"time"
)

// challenged returns Ana, who has challenged Boris to a room.
func (s *site) challenged() (ana, boris client, code string) {
	ana, boris = s.namedBrowser("Ana"), s.namedBrowser("Boris")
	page := boris.dial("/here/socket")
	page.until(`{"type":"call"}`)
	form := "to=" + ana.get("/").finds(`to=(\w+)`)
	code = ana.submit("/games/tictactoe", form)
	ana.post("/games/tictactoe", form).leadsTo("/r/" + code) // a second tap
	page.awaits(code)
	must(s.t, page.conn.Close())
	return ana, boris, code
}

func TestAChallengeOutlastsAnAbsenceAndARestart(t *testing.T) {
	s := newSite(t)
	ana, boris, code := s.challenged()
	s.restart()
	boris.dial("/here/socket").until(`{"type":"call"}`).says("Ana challenges you")
	boris.get("/me").says("/r/" + code + "/decline")
	waiting := ana.get("/r/" + code)
	waiting.says("Waiting for Boris")
	waiting.omits("Invite a friend")
}

func TestOnlyTheRivalIsOfferedTheSeatOrCanDecline(t *testing.T) {
	s := newSite(t)
	ana, boris, code := s.challenged()
	room, stranger := "/r/"+code, s.browser()
	stranger.get(room).omits(room + "/join")
	stranger.post(room+"/join", "").leadsTo(room)
	stranger.post(room+"/decline", "").leadsTo("/")
	ana.get(roomAPI(code)).has(`{"phase":"waiting"}`)

	page := boris.get(room).is(http.StatusOK)
	page.says(room + "/join")
	page.says(room + "/decline")
	boris.post(room+"/decline", "").leadsTo("/")
	ana.get(room).says("Boris declined the challenge.")
}

func TestDecliningLeadsBackToThePageItWasDoneOn(t *testing.T) {
	s := newSite(t)
	_, boris, code := s.challenged()
	for from, want := range map[string]string{
		s.url + "/me?page=2":        "/me?page=2",
		s.url + "//elsewhere.test":  "/elsewhere.test",
		s.url + `/\elsewhere.test`:  "/elsewhere.test",
		"http://elsewhere.test/far": "/",
	} {
		boris.with("Referer", from).post("/r/"+code+"/decline", "").leadsTo(want)
	}
}

func TestWhoeverHasLeftTheirChallengeLearnsThatItWasDeclined(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris, code := s.challenged()
		ana.get("/").says("<bdi>Boris</bdi></span></h3><p>Challenge sent: Tic-tac-toe</p>")
		lobby := ana.openPage("/lobby/socket")
		lobby.isCalled("")
		boris.post("/r/"+code+"/decline", "")
		lobby.isCalled("declined " + code).says("Boris declined the challenge.")
		ana.openPage("/here/socket").isCalled("declined " + code)
		boris.openPage("/here/socket").isCalled("")
		time.Sleep(11 * time.Minute)
		ana.openPage("/here/socket").isCalled("")
	})
}

func TestAChallengeThatIsOverIsNoNewsToASenderWhoKnows(t *testing.T) {
	for name, end := range map[string]func(ana, boris client, code string){
		"read it in the room": func(ana, boris client, code string) {
			room := ana.openRoom(code)
			boris.post("/r/"+code+"/decline", "")
			room.isCalled("")
			room.leave()
		},
		"has opened another room": func(ana, boris client, code string) {
			boris.post("/r/"+code+"/decline", "")
			ana.submit("/games/tictactoe", "")
		},
		"has begun another match": func(ana, boris client, _ string) {
			other := boris.submit("/games/tictactoe", "")
			ana.submit("/r/"+other+"/join", "")
			ana.openRoom(other)
		},
	} {
		t.Run(name, func(t *testing.T) {
			onVirtualTime(t, func(_ *testing.T, s *site) {
				ana, boris, code := s.challenged()
				end(ana, boris, code)
				ana.openPage("/here/socket").isCalled("")
			})
		})
	}
}
