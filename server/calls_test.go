package server_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// pageReader is a page's socket that is read all the time, as by a browser, in a test on virtual time.
type pageReader struct {
	*peer
	arrived chan string
	call    string
	patches string
}

func (c client) openPage(path string) *pageReader {
	c.t.Helper()
	return readAlways(c.dial(path)).catchUp()
}

func readAlways(socket *peer) *pageReader {
	p := &pageReader{peer: socket, arrived: make(chan string, 1000)}
	go func() {
		for _, data, err := p.conn.ReadMessage(); err == nil; _, data, err = p.conn.ReadMessage() {
			p.arrived <- string(data)
		}
	}()
	return p
}

func (c client) openRoom(code string) *pageReader { return c.openPage(socketOf(code) + "?format=html") }

// catchUp takes in all that the page is sent within a second. patches holds only those.
func (p *pageReader) catchUp() *pageReader {
	time.Sleep(time.Second)
	synctest.Wait()
	for p.patches = ""; len(p.arrived) > 0; {
		switch m := (message{p.t, <-p.arrived}); m.text("type") {
		case "call":
			p.call = m.text("call")
		case "patch":
			p.patches += m.raw
		}
	}
	return p
}

// isCalled checks the call that the page comes to show: its kind and code, or "" for none.
func (p *pageReader) isCalled(want string) message {
	p.t.Helper()
	var got string
	if found := regexp.MustCompile(`data-call="(\w+ \w+)`).FindStringSubmatch(p.catchUp().call); found != nil {
		got = found[1]
	}
	if got != want {
		p.t.Errorf("the call is %q, want %q", got, want)
	}
	return message{p.t, p.call}
}

func (p *pageReader) patched() message { return message{p.t, p.catchUp().patches} }

// leave closes the page for long enough that its guest is gone.
func (p *pageReader) leave() {
	must(p.t, p.conn.Close())
	time.Sleep(8 * time.Second)
}

func (c client) submit(path, form string) (code string) {
	c.t.Helper()
	return strings.TrimPrefix(c.post(path, form).is(http.StatusSeeOther).header.Get("Location"), "/r/")
}

func (s *site) namedBrowser(name string) client {
	c := s.browser()
	c.post("/settings", "name="+name).leadsTo("/")
	return c
}

func (s *site) hostClient() client {
	return s.stranger().with("Authorization", "Bearer sesame").with("Content-Type", "application/x-www-form-urlencoded")
}

func TestAnInviterIsSummonedUntilTheyComeAndAfterThatOnlyReminded(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris := s.browser(), s.browser()
		code := ana.submit("/games/tictactoe", "seat=0&listed=link")
		ana.openRoom(code).leave()
		time.Sleep(5 * time.Minute)
		page, otherTab := ana.openPage("/here/socket"), boris.openPage("/here/socket")
		page.isCalled("")

		boris.submit("/r/"+code+"/join", "")
		page.isCalled("summons " + code).says(`data-left="60000"`)
		otherTab.isCalled("")
		friend := boris.openRoom(code)
		ana.openPage("/lobby/socket").isCalled("summons " + code)

		room := ana.openRoom(code)
		page.isCalled("")
		room.isCalled("")
		room.leave()
		page.isCalled("reminder " + code).omits("data-follow")
		friend.leave()
		page.isCalled("")
	})
}

func TestAGuestWhoJoinsByALooselyTypedCodeIsNotSummoned(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris := s.browser(), s.browser()
		code := ana.submit("/games/tictactoe", "seat=0&listed=link")
		otherTab := boris.openPage("/here/socket")
		boris.submit("/r/"+strings.ToLower(code[:2]+"-"+code[2:])+"/join", "")
		otherTab.isCalled("")
	})
}

func TestWhoeverOfferedARematchIsSummonedToIt(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		room := s.startMatch(ticTacToe)
		time.Sleep(2 * time.Minute)
		ana, boris := room.connect()
		ana.do("resign", "")
		ana.do("rematch", "")
		must(t, ana.conn.Close())
		page := room.ana.openPage("/here/socket")
		page.isCalled("")
		boris.do("rematch", "")
		page.isCalled("summons " + room.code)
	})
}

func TestAMatchThatWasLeftCallsOnlyWhileItsClockRuns(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana := s.browser()
		ana.openRoom(ana.submit("/games/tictactoe", "bot=easy&seat=0")).leave()
		page := ana.openPage("/here/socket")
		page.isCalled("")
		timed := ana.submit("/games/tictactoe", "bot=easy&seat=0&clock=180%2B2")
		ana.openRoom(timed).leave()
		page.isCalled("reminder " + timed).says("data-ticking")
	})
}

func TestEachAbsenceFromAMatchIsAnotherCall(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		ana := s.browser()
		code, page := ana.submit("/games/tictactoe", "bot=easy&seat=0&clock=180%2B2"), ana.openPage("/here/socket")
		var calls [2]string
		for i := range calls {
			ana.openRoom(code).leave()
			calls[i] = page.isCalled("reminder " + code).finds(`data-call="([^"]+)"`)
		}
		if calls[0] == calls[1] {
			t.Errorf("both are %q, so a page that has put the first away would hide the second", calls[0])
		}
	})
}

func TestAChallengeComesBeforeAReminderThatCanWait(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris := s.namedBrowser("Ana"), s.browser()
		timed := ana.submit("/games/tictactoe", "bot=easy&seat=0&clock=180%2B2")
		ana.openRoom(timed).leave()
		page := ana.openPage("/here/socket")
		page.isCalled("reminder " + timed)
		challenge := boris.submit("/games/tictactoe", "to="+boris.get("/").finds(`to=(\w+)`))
		page.isCalled("challenge " + challenge)
		time.Sleep(100 * time.Second)
		ana.openPage("/here/socket").isCalled("reminder " + timed)
	})
}

func TestAReadyCheckComesWithItsCountdownAndGoesOnceAnswered(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		host, ana, boris := s.hostClient(), s.browser(), s.browser()
		id := host.post("/api/v1/tournaments", smallTournament).text("id")
		ana.submit("/t/"+id+"/enter", "")
		boris.submit("/t/"+id+"/enter", "")
		page, hostsPage := ana.openPage("/here/socket"), boris.openPage("/here/socket?unlisted")
		host.post("/api/v1/tournaments/"+id+"/start", "").is(http.StatusOK)
		page.isCalled("ready " + id).says("data-ticking")
		hostsPage.isCalled("ready " + id)
		host.does("/host/house", "paused=yes")
		page.isCalled("ready " + id).omits("data-ticking")
		ana.submit("/t/"+id+"/ready", "")
		page.isCalled("")
	}, withHostKey("sesame"))
}

func TestTheHostsOwnPagesDoNotGetThemPaired(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		teacher, pupil := s.browser().openPage("/here/socket?unlisted"), s.browser().openPage("/here/socket")
		s.hostClient().does("/host/pair/tictactoe", "")
		teacher.isCalled("")
		message{s.t, pupil.catchUp().call}.says("data-follow")
	}, withHostKey("sesame"))
}

func TestEveryPageOfAGuestOpensASocketForCalls(t *testing.T) {
	f, have := newFixture(t), wildcards{}
	ownSocket := regexp.MustCompile(`data-page="(room|quiz|lobby|tournament)"`)
	for _, row := range routeRows {
		showsPage := !row.posts() || row.want[asHost] != http.StatusSeeOther
		if row.isSocket() || !showsPage || strings.Contains(row.pattern, "/api/") {
			continue
		}
		request := f.prepare(row, have)
		page := request.by(f.roles[asHost]).raw
		if !strings.Contains(page, "<html") || strings.HasSuffix(request.path, "/tv") || request.path == "/poster" {
			continue
		}
		want := `data-calls="./here/socket"`
		if strings.HasPrefix(request.path, "/host") {
			want = `data-calls="./here/socket?unlisted"`
		}
		if strings.Contains(page, want) == ownSocket.MatchString(page) || !strings.Contains(page, `id="call"`) {
			t.Errorf("%s must have either a socket of its own or %s", row.pattern, want)
		}
	}
}

func TestAPageThatComesBackIsPairedWithWhoeverBeganToWaitMeanwhile(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		ana, boris := s.browser(), s.browser()
		first := ana.submit("/pair", "")
		ana.openRoom(first).leave()
		second := boris.submit("/pair", "")
		boris.openRoom(second)

		program := ana.enter(first)
		program.catchUp()
		program.state.has(`{"phase":"waiting"}`)

		page := ana.openRoom(first)
		message{t, page.patches}.omits("closed")
		page.isCalled("summons " + second)
		ana.get(roomAPI(second)).has(`{"phase":"playing"}`)
	})
}

func TestAWaitingPageLooksForAnOpponentAtEachPing(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris := s.browser(), s.browser()
		first := ana.submit("/pair", "")
		ana.openRoom(first).leave()
		page := boris.openRoom(boris.submit("/pair", ""))
		ana.openPage(socketOf(first))
		page.isCalled("")
		page.send(`{"type":"ping"}`)
		page.isCalled("summons " + first)
	})
}

func TestAnInvitationsSeatIsForTheLinkAndItsMatchIsListed(t *testing.T) {
	s := newSite(t)
	ana, stranger := s.browser(), s.browser()
	ana.get("/games/tictactoe").says(`name="listed" value="link" checked`)
	code := ana.submit("/games/tictactoe", "listed=link")
	stranger.get("/").omits(code)
	if stranger.submit("/games/tictactoe", "pair=yes&listed=link") == code {
		t.Error("Play anyone took the friend's seat")
	}
	s.browser().submit("/r/"+code+"/join", "")
	stranger.get("/").says("watch-" + code)
}

func TestYourRoomsStayCurrent(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana := s.guest("Ana")
		lobby := ana.openPage("/lobby/socket")
		code := ana.create(`{"game":"tictactoe","seat":1,"listed":false}`)
		lobby.patched().says("own-" + code)
		boris := s.guest("Boris")
		boris.join(code)
		lobby.patched().omits("Your move")
		seat := boris.enter(code)
		seat.play("a1")
		lobby.patched().says("Your move")
		ana.get("/").says("Your move")
		seat.do("resign", "")
		lobby.patched().says("hidden")
	})
}

func TestAnOfferDoesNotHideTheClaim(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		room := s.startMatch(ticTacToe)
		ana, boris := room.connect()
		ana.play("a1")
		boris.do("draw", "")
		must(t, boris.conn.Close())
		time.Sleep(5 * time.Second)
		room.ana.get("/r/" + room.code).says(`data-command="claim"`)
	})
}

func TestOnlyAMatchWithoutAFirstMoveSaysThatItNeverCame(t *testing.T) {
	const never = "The first move never came."
	onVirtualTime(t, func(_ *testing.T, s *site) {
		missed := s.startMatch(`{"game":"tictactoe","clock":"60+0"}`)
		closed := s.startMatch(`{"game":"tictactoe","clock":"60+0"}`)
		s.hostClient().does("/host/rooms/"+closed.code+"/close", "")
		time.Sleep(4 * time.Minute)
		for _, page := range []string{"", "/matches/1"} {
			missed.ana.get("/r/" + missed.code + page).says(never)
			closed.ana.get("/r/" + closed.code + page).omits(never)
		}
		closed.ana.get("/r/" + closed.code + "/matches/1").says("The host or the server stopped the match.")
		missed.ana.get(roomAPI(missed.code)).has(`{"noShow":[0]}`)
		closed.ana.get(roomAPI(closed.code)).omits("noShow")
	}, withHostKey("sesame"))
}

func TestTheSpectatorsChatSaysWhenThePlayersCanReadIt(t *testing.T) {
	s := newSite(t)
	room, spectator := s.startMatch(ticTacToe), s.browser()
	spectator.get("/r/" + room.code).says("only after the match")
	room.ana.enter(room.code).do("resign", "")
	spectator.get("/r/" + room.code).says("so the players can read this")
}
