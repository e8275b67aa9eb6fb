package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
)

func TestAQuizIsPlayedOverTheAPI(t *testing.T) {
	s := newSite(t)
	leader, ana, boris := s.guest("Leader"), s.guest("Ana"), s.guest("Boris")
	created := leader.post("/api/v1/quizzes", twoCodes).is(http.StatusCreated)
	code := created.text("code")
	created.has(fmt.Sprintf(`{"url":"%s/q/%s"}`, s.url, code))
	for _, player := range []client{ana, boris, ana} {
		player.post(quizAPI(strings.ToLower(code))+"/join", "").is(http.StatusOK)
	}
	leading, first, second := leader.enterQuiz(code), ana.enterQuiz(code), boris.enterQuiz(code)
	first.state.has(`{"phase":"gathering","round":0,"players":2,"toAct":false}`)
	first.ask(first.quizCommand("start", "")).explains("quiz-not-leader")
	leading.lead("start", "next")
	ana.get(quizAPI(code)).has(`{"type":"state","phase":"guessing","round":1,"game":"mastermind","role":"guesser","toAct":true,"points":0}`)
	s.stranger().get(quizAPI(code)).has(`{"role":"watcher","toAct":false}`)

	command := first.quizCommand("move", "1324")
	for range 2 {
		first.ask(command).has(`{"type":"ack","answer":"2,2"}`)
	}
	first.ask(strings.Replace(command, `"id":"`, `"id":"other-`, 1)).explains("stale")
	first.ask(first.quizCommand("move", "12")).says("4 digits")
	second.guess("1234")
	s.stranger().get(quizAPI(code) + "/results").has(`{"rounds":[]}`)
	first.guess("1234")
	first.until(`{"phase":"reveal"}`).has(`{"points":500,"rank":2}`)

	results := s.stranger().get(quizAPI(code) + "/results").is(http.StatusOK)
	results.says(`"secret":"set 1234"`)
	results.omits("set 4321")
}

func TestABadQuizIsRefusedWithItsRoundAndCause(t *testing.T) {
	ana := newSite(t).guest("Ana")
	for round, want := range map[string][2]string{
		`{"game":"mastermind","secret":"set 1294"}`:   {"bad-digit", "Round 2: "},
		`{"game":"hangman","seconds":0}`:              {"quiz-seconds", "5 to 600"},
		`{"game":"hangman","seconds":601}`:            {"quiz-seconds", "5 to 600"},
		`{"game":"draughts"}`:                         {"quiz-game", "Round 2: "},
		`{"game":"hangman","options":{"lives":"99"}}`: {"option-range", "12"},
	} {
		reply := ana.post("/api/v1/quizzes", `{"rounds":[{"game":"dice"},`+round+`]}`).fails(http.StatusBadRequest, want[0])
		reply.has(`{"round":2}`)
		reply.says(want[1])
	}
	ana.post("/api/v1/quizzes", `{"rounds":[]}`).fails(http.StatusBadRequest, "quiz-rounds")
	ana.get(quizAPI("BBBBB")).fails(http.StatusNotFound, "no-quiz")
}

func TestOneTapOpensTheMixAndTheCodeBoxFindsIt(t *testing.T) {
	s := newSite(t)
	ana := s.browser().with("Accept-Language", "ru")
	const form = "once=0123456789abcdef"
	code := ana.submitQuiz("/quizzes", form)
	if again := ana.submitQuiz("/quizzes", form); again != code {
		t.Errorf("a second tap opens %s beside %s", again, code)
	}
	ana.get(quizAPI(code)).has(`{"rounds":6,"joined":true,"leads":true}`)
	ana.enterQuiz(code).lead("start")
	ana.get(quizAPI(code)).says(`"alphabet":"ru"`)
	for _, path := range []string{"/join?code=" + strings.ToLower(code), "/r/" + code} {
		s.browser().get(path).leadsTo("/q/" + code)
	}
}

func TestTheFormPlansAQuiz(t *testing.T) {
	ana := newSite(t).browser()
	form := url.Values{
		"game": {"dice", "hangman"}, "r1.seconds": {"10"}, "plays": {"no"}, "listed": {"no"},
		"r2.setter": {"leader"}, "r2.secret": {"sea otter"}, "r2.hint": {"swims"}, "r2.lives": {"8"},
	}
	with := func(name, value string) string {
		changed, _ := url.ParseQuery(form.Encode())
		changed.Set(name, value)
		return changed.Encode()
	}
	for edit, want := range map[string]string{"add region": "3. Region", "earlier 2": "1. Hangman", "remove 1": "1. Hangman", "change 1 battleship": "1. Battleship"} {
		page := ana.post("/quizzes/new", with("edit", edit)).is(http.StatusOK)
		page.says(want)
		page.says(`value="sea otter"`)
	}
	for secret, complaint := range map[string]string{"": "Round 2: ", "ёж": "Round 2: ", "otter // beast": "//"} {
		page := ana.post("/quizzes/new", with("r2.secret", secret)).is(http.StatusBadRequest)
		message{t, page.finds(`role="alert"[^>]*>([^<]+)`)}.says(complaint)
		page.says(`value="swims"`)
	}

	code := ana.submitQuiz("/quizzes/new", form.Encode())
	ana.get(quizAPI(code)).has(`{"rounds":2,"joined":false,"leads":true}`)
	ana.guest("Boris").post(quizAPI(code)+"/join", "").is(http.StatusOK)
	ana.enterQuiz(code).lead("start", "next", "next", "next", "next", "next")
	results := ana.get(quizAPI(code) + "/results")
	for _, text := range []string{`"seconds":10`, `"secret":"set sea otter // swims"`, `"lives":"8"`} {
		results.says(text)
	}
	ana.get("/").omits(code)
}

func TestAFormTakesEverySecretAsPeopleGiveIt(t *testing.T) {
	ana := newSite(t).browser()
	squares := url.Values{"r1.square": strings.Fields("a1 c1 e1 f1 g1 h1 a3 b3 c3 e3 f3 g3 a5 b5 d5 e5 g5 h5 a7 c7")}
	for form, want := range map[string]string{
		"game=mastermind&r1.secret=+1232+":    "set 1232",
		"game=battleship&" + squares.Encode(): fleet,
		"game=region&r1.secret=" + url.QueryEscape("Circle,1\r\n\r\nCircle,2\r\nRect,3,3\nTriangle,3,4,5\nRect,5,4\nRect,2,1\r\n"): fiveFigures + "Rect,2,1",
	} {
		code := ana.submitQuiz("/quizzes/new", form+"&r1.setter=leader")
		ana.enterQuiz(code).lead("start", "next")
		passes := ana.dial(quizAPI(code) + "/socket")
		passes.until(`{"phase":"reveal"}`) // at once, since the only player is the setter
		ana.get(quizAPI(code) + "/results").says(want)
	}
}

func TestEverybodyWhoIsFreeIsInvitedUntilTheStart(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris := s.namedBrowser("Ana"), s.browser()
		lobby, match := boris.openPage("/lobby/socket"), s.startMatch(ticTacToe)
		playing, console := match.ana.openRoom(match.code), s.browser().openPage("/here/socket?unlisted")
		ownTab := ana.openPage("/here/socket")

		ana.openQuiz(ana.createQuiz(`{"listed":false}`)).leave()
		lobby.isCalled("")
		code := ana.submitQuiz("/quizzes", "")
		page := ana.openQuiz(code)
		lobby.patched().says("/q/" + code)
		lobby.isCalled("invitation " + code).says("Ana invites")
		s.browser().openPage("/lobby/socket").isCalled("invitation " + code)
		for _, spared := range []*pageReader{playing, console, ownTab, page} {
			spared.isCalled("")
		}
		match.boris.enter(match.code).do("resign", "")
		playing.isCalled("invitation " + code)

		ana.enterQuiz(code).lead("start")
		lobby.isCalled("")
		playing.isCalled("")
	})
}

func TestAPlayerWhoHasLeftAQuizIsCalledBack(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana, boris := s.browser(), s.namedBrowser("Boris")
		code := ana.submitQuiz("/quizzes/new", "game=hangman&listed=no")
		ana.openQuiz(code).leave()
		time.Sleep(5 * time.Minute)
		elsewhere := ana.openPage("/here/socket")
		elsewhere.isCalled("")
		boris.post("/q/"+code+"/join", "").leadsTo("/q/" + code)
		joined := boris.openQuiz(code)
		elsewhere.isCalled("quiz " + code).says("about to start")

		leading := ana.enterQuiz(code)
		elsewhere.isCalled("")
		leading.lead("start")
		joined.leave()
		lobby := boris.openPage("/lobby/socket")
		lobby.isCalled("quiz " + code).says("under way")

		form, _ := s.hostClient().transferCode("Boris")
		s.hostClient().with("Authorization", "").post("/recover", form).leadsTo("/q/" + code)

		must(s.t, leading.conn.Close())
		elsewhere.isCalled("quiz " + code)
		s.hostClient().does("/host/quizzes/"+code+"/close", "")
		elsewhere.isCalled("")
	}, withHostKey("sesame"))
}

func TestTheConsolePausesAndClosesAQuiz(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		leader, ana, host := s.guest("Leader"), s.guest("Ana"), s.hostClient()
		code := leader.createQuiz(twoCodes, ana)
		leader.enterQuiz(code).lead("start", "next")
		host.console().says("/host/quizzes/" + code + "/pause")
		host.does("/host/quizzes/"+code+"/pause", "")
		time.Sleep(time.Hour)
		ana.get(quizAPI(code)).has(`{"phase":"guessing","left":600000,"paused":true,"toAct":false}`)
		host.console().says("/host/quizzes/" + code + "/resume")
		host.does("/host/quizzes/"+code+"/resume", "")
		ana.get(quizAPI(code)).has(`{"paused":false,"toAct":true}`)
		host.does("/host/quizzes/"+code+"/close", "")
		ana.get(quizAPI(code)).has(`{"phase":"finished","cancelled":true}`)
		host.console().omits(code)
	}, withHostKey("sesame"))
}

func TestTheTVGivesItselfToAListedQuizAndThenMovesOn(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		leader, ana := s.guest("Leader"), s.guest("Ana")
		s.stranger().openPage("/tv/socket")
		shows := func(path, want string) {
			t.Helper()
			passASecond()
			s.stranger().get(path).is(http.StatusOK).says(want)
		}
		private := leader.createQuiz(`{"listed":false}`, ana)
		shows("/tv", "tv-gathering")
		shows("/q/"+private+"/tv", `data-scene="arrivals"`)

		code := leader.createQuiz(`{"rounds":[{"game":"mastermind","secret":"set 1234"}]}`, ana)
		leading, guessing := leader.enterQuiz(code), ana.enterQuiz(code)
		shows("/tv", `data-scene="arrivals"`)
		leading.lead("start")
		shows("/tv", `data-scene="card"`)
		leading.lead("next")
		s.guest("Rival").createQuiz("", s.guest("Boris"), s.guest("Vera"))
		shows("/tv", `data-scene="race"`)
		guessing.guess("1234")
		shows("/tv", `data-scene="reveal"`)
		time.Sleep(7 * time.Second)
		shows("/tv", `data-scene="standings"`)
		time.Sleep(7 * time.Second)
		shows("/tv", `data-scene="podium"`)
		time.Sleep(time.Minute)
		shows("/tv", "tv-gathering")
		shows("/q/"+code+"/tv", `data-scene="podium"`)
	})
}

func TestTwoHundredGuestsFromOneAddressPassTheLimits(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		const company = 200
		leader := s.guest("Leader")
		code := leader.createQuiz(twoCodes)
		var phones []*pageReader
		for range company {
			guest := s.stranger().with("Accept", "text/html")
			guest = guest.with("Cookie", "parlour="+guest.get("/q/"+code).is(http.StatusOK).cookie("parlour").Value)
			guest.post("/q/"+code+"/join", "").leadsTo("/q/" + code)
			phones = append(phones, readAlways(guest.dial(quizAPI(code)+"/socket?format=html")))
		}
		leading := leader.enterQuiz(code)
		leading.lead("start", "next")
		for turn, move := range []string{"1111", "2222", "1234"} {
			for _, phone := range phones {
				phone.send(fmt.Sprintf(`{"type":"move","id":"%[1]d","round":1,"turn":%[1]d,"move":%[2]q}`, turn+1, move))
			}
		}
		leading.until(`{"phase":"reveal"}`).says(fmt.Sprintf(`"solvers":%d,`, company))
	})
}

// A frame that grew with the company would make a big quiz cost the square of its size.
func TestAGuessersPatchesDoNotGrowWithTheCompany(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		bytesFor := func(company int) (total int) {
			leader, ana := s.guest("Leader"), s.guest("Ana")
			code := leader.createQuiz(twoCodes, ana)
			for range company - 1 {
				s.guest("Guest").post(quizAPI(code)+"/join", "").is(http.StatusOK)
			}
			leading, page := leader.enterQuiz(code), ana.openQuiz(code)
			leading.lead("start", "next")
			page.catchUp()
			ana.enterQuiz(code).guess("1111")
			leading.lead("next")
			return len(page.catchUp().patches)
		}
		if small, large := bytesFor(20), bytesFor(quiz.MaxPlayers/10); large > small+small/20 {
			t.Errorf("a guess and a reveal take %d bytes in a small quiz, and %d in a large one", small, large)
		}
	})
}
