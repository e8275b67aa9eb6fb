package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
)

// evening is two guests with phones and eight programs, with a host and a television.
type evening struct {
	server         *parlour
	tv, host       *person
	ana, boris     *person
	others         []entrant
	tournamentPath string
}

func TestAnEveningOfTenGuests(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	e := &evening{server: startParlour(t)}
	e.tv, e.host = newPerson(t, e.server.address, television, "en"), newPerson(t, e.server.address, desktop, "en")
	e.ana, e.boris = newPerson(t, e.server.address, phone, "en"), newPerson(t, e.server.address, phone, "ru")
	e.gather()
	e.playQuiz()
	e.playArena()
	e.stayOn()
	e.goHome()
}

func (p *person) introduce(name string) {
	p.t.Helper()
	if name != "" {
		p.fill("#new-name", name)
		p.tap("#introduction .face-choices label:nth-child(3)")
	}
	p.tap("#introduction .primary")
	p.seeNo("#introduction")
}

func (e *evening) gather() {
	e.host.open("/host?key=" + e.server.hostKey())
	e.tv.open("/tv")
	e.tv.inspectScene("gathering", "evening-empty")
	e.ana.open("/")
	e.ana.inspect("introduction")
	e.ana.introduce("Ana")
	e.boris.open("/")
	e.boris.introduce("Борис")
	for name := range strings.SplitSeq("Eva,Александра Константинова,Max,Dunja,Oliver,Mei,Tom,Sunniva", ",") {
		e.others = append(e.others, e.server.newEntrant(name))
	}
	e.tv.read("#screen-names", "Борис")
	await[bool](e.ana, `((chip) => chip.textContent.includes("Борис") && chip.scrollHeight <= chip.clientHeight)(document.querySelector("#here li:not([data-ui-self]) .button"))`)
	e.ana.saveScreen("who-is-here")
}

func (e *evening) playQuiz() {
	leader := e.server.openQuiz(`{"rounds":[{"game":"mastermind","secret":"set 1234"}]}`)
	var players []*contestant
	for _, other := range e.others {
		api[any](e.server, other.Token, "/quizzes/"+leader.code+"/join", "{}")
		players = append(players, &contestant{client: e.server.dialPath(other.Token, "/quizzes/"+leader.code), token: other.Token, code: leader.code})
	}
	for _, p := range []*person{e.ana, e.boris} {
		p.tap(`#call [action$="join"] button`)
		p.seePhase(quiz.Gathering)
	}
	e.tv.see(`#live[data-players="10"]`)
	e.tv.inspectScene("arrivals", "evening")
	leader.lead(quiz.Start, quiz.Next)
	e.ana.seePhase(quiz.Guessing)
	e.ana.mastermindTap("1234")
	e.ana.quizTap(mastermindSubmit)
	for n, player := range players {
		player.guess([]string{"1111", "1243", "1234"}[:1+n%3]...)
	}
	e.tv.inspectScene("race", "evening")
	leader.lead(quiz.Next, quiz.Next)
	e.tv.inspectScene("podium", "evening")
	for _, player := range append(players, leader) {
		e.server.check(player.conn.Close())
	}
}

// typeMove plays a move through the side panel.
func (p *person) typeMove(move string) {
	p.t.Helper()
	p.see("body[data-ui-ready] #state[data-due]")
	p.tap("#open-side-panel")
	p.fill("#typed-move input", move)
	p.press("\r")
	await[bool](p, `!document.querySelector("#typed-move input")?.value`)
	eval[bool](p, `!document.querySelector("#side-panel[data-ui-open]") || !document.querySelector("#open-side-panel").click()`)
}

func (p *person) resign() {
	p.t.Helper()
	p.tap("body[data-ui-ready] #resign")
	p.tap("#resign[data-ui-armed]")
	p.see(`[data-phase="finished"]`)
}

func (e *evening) pin(scene string) {
	e.host.open("/host")
	e.host.tap("#pin-" + scene)
	e.host.see("#pin-" + scene + ".primary")
}

type arenaView struct {
	Phase     string
	Remaining int
	Tables    []struct{ State, Code string }
	Standings []struct{ Points, Wins int }
}

func (e *evening) playArena() {
	plan := `{"name":"Friday arena","format":"arena","minutes":1}`
	id := api[struct{ ID string }](e.server, e.server.hostKey(), "/tournaments", plan).ID
	e.tournamentPath = "/tournaments/" + id
	for _, p := range []*person{e.ana, e.boris} {
		p.open("/t/" + id)
		p.tap("#enter button")
		p.see("#withdraw")
	}
	e.pin("gathering")
	for _, other := range e.others {
		api[any](e.server, other.Token, e.tournamentPath+"/enter", "{}")
	}
	e.tv.see(`#live[data-players="10"]`)
	e.tv.inspectScene("gathering", "evening")
	e.attend()
	api[any](e.server, e.server.hostKey(), e.tournamentPath+"/start", "{}")
	e.pin("")
	e.tv.inspectScene("pairings", "evening")

	e.ana.typeMove("set parlour")
	e.boris.typeMove("set evening")
	e.ana.typeMove("e")
	e.tv.inspectScene("match", "evening-arena")
	e.boris.resign()
	e.boris.open("/t/" + id)
	e.boris.inspect("arena")

	before := api[arenaView](e.server, "", e.tournamentPath, "")
	e.server.kill()
	e.server.start()
	after := api[arenaView](e.server, "", e.tournamentPath, "")
	if len(after.Tables) < len(before.Tables) || after.Standings[0] != before.Standings[0] || after.Remaining > before.Remaining+10_000 {
		e.server.t.Errorf("before a kill the arena is %+v, and after it %+v", before, after)
	}
	e.decideTables()
	e.pin("standings")
	e.tv.inspectScene("standings", "evening-arena")
	e.pin("")
	for tick, end := time.Tick(time.Second), time.Now().Add(2*time.Minute); e.decideTables() != "finished"; <-tick {
		if e.attend(); time.Now().After(end) {
			e.server.t.Fatal("the arena does not end")
		}
	}
	e.tv.inspectScene("finale", "evening")
}

func (e *evening) attend() {
	for _, other := range e.others {
		api[any](e.server, other.Token, e.tournamentPath+"?detail=status", "")
	}
}

// decideTables has the host rule on every match that is on, and returns the arena's phase.
func (e *evening) decideTables() string {
	view := api[arenaView](e.server, "", e.tournamentPath, "")
	for number, table := range view.Tables {
		if table.State == "playing" {
			e.server.asHost("/host/rooms/"+table.Code+"/result", fmt.Sprint("match=1&winner=", number%2))
		}
	}
	return view.Phase
}

// stayOn has Boris watch Ana beat a program, and then take its seat.
func (e *evening) stayOn() {
	setter := e.server.sit("Gleb", "", `{"game":"mastermind"}`)
	e.ana.join("/r/" + setter.code)
	setter.play("set 1232")
	e.server.asHost("/host/house", "pinned="+setter.code)
	e.boris.open("/r/" + setter.code)
	e.boris.tap("#predict-1")
	e.boris.see(`#predict-1[aria-pressed="true"]`)
	e.boris.tap("#open-sealed")
	e.boris.fill("#sealed input", "12")
	e.boris.press("\r")
	e.boris.see("#sealed .fault:not(:empty)")
	e.boris.fill("#sealed input", "1232")
	e.boris.press("\r")
	e.boris.read("#sealed [data-pick]", "1232")
	e.boris.inspect("sealed")
	e.boris.tap("#sealed .dialog-head button")
	e.boris.tap("#join-queue")
	e.boris.see(`#join-queue[aria-pressed="true"]`)
	watcher := e.server.dial(e.others[1].Token, setter.code)
	for n, command := range []string{`"queue"`, `"predict","seat":0`} {
		watcher.do(fmt.Sprintf(`{"id":"%d","match":1,"type":%s}`, n, command))
	}
	e.ana.typeMove("1122")
	e.boris.read("#aside", "Ana")
	e.ana.seeNo("#aside, #audience")
	e.boris.tap(`[data-reaction="applause"]`)
	e.ana.see(`#bursts [data-reaction="applause"]`)
	e.tv.read(".tv-crowd", "1")
	e.tv.inspectScene("match", "evening-table")
	e.boris.inspect("spectator")
	e.boris.use(phoneOnItsSide)
	e.boris.saveScreen("spectator-sideways")
	e.boris.use(phone)

	e.server.stopClocks(true) // which holds the countdown to the next challenger
	e.ana.typeMove("1232")
	e.ana.read("#aside", "Борис knew it from move 2")
	e.boris.read("#own-points", "370")
	e.boris.inspect("verdict")
	e.server.stopClocks(false)
	e.ana.read("#handover", "Next: Борис and Ana")
	e.ana.saveScreen("handover")
	e.ana.tap("#play-next")
	e.boris.typeMove("set 4444")
	next := eval[string](e.boris, `document.querySelector("[data-room]").dataset.room`)
	watcher = e.server.dial(e.others[1].Token, next)
	e.ana.typeMove("4444")
	e.ana.tap("#hold")
	e.ana.read("#players", "2 in a row")
	e.ana.inspect("held")
	e.tv.read("#tv-queue", "Александра")
	e.tv.inspectScene("match", "evening-streak")

	watcher.do(`{"id":"u","match":1,"type":"unqueue"}`)
	e.ana.seeNo("#let-in") // its going moves the other buttons
	e.ana.tap("#another-game")
	e.ana.inspect("another-game")
	e.ana.tap(`#games [data-game="draughts"]`)
	e.boris.tap(`#doings [data-command="another-game"]`)
	e.ana.see(`body[data-ui-ready] #state[data-game="draughts"]`)
	e.ana.read("#who-0 .score", "1")
	e.boris.resign()
	e.tv.read("#screen-title", "Draughts")
}

func (e *evening) goHome() {
	e.ana.tap("#who-1 a")
	e.ana.read("#rivalry", "Head to head")
	e.ana.inspect("guest")
	e.ana.open("/me/keepsake")
	e.ana.see(`#save-keepsake[href^="blob:"][download$=".png"]`)
	if told := eval[string](e.ana, `document.querySelector("#keepsake").alt`); slices.ContainsFunc(
		[]string{"The evening: place", "Friday arena: place", "Everyone plays: place 1 of 10", "Beat "},
		func(part string) bool { return !strings.Contains(told, part) }) {
		e.server.t.Errorf("the keepsake says %q", told)
	}
	e.ana.inspect("keepsake")
	e.pin("standings")
	e.tv.read("#tv-spectators", "Борис")
	e.tv.inspectScene("standings", "evening")
	e.host.inspect("console-evening")
	e.host.tap(`[data-open="new-evening"]`)
	e.host.tap("#new-evening .primary")
	e.tv.see("#tv-gathering")
	e.boris.open("/leaderboard?evening=1")
	e.boris.read("#spectators", "Борис")
	e.boris.inspect("leaderboard-evening")
}
