package room

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/battleship"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/roomview"
	"github.com/parlour/parlour/web/internal/webtest"
)

func finished(game string, options rules.Options, seat rules.Seat, outcome rules.Outcome, players ...rooms.Player) *roomview.Model {
	return roomview.New(i18n.Match("en"), rooms.View{
		Code: "ABCDE", Match: 1, Phase: rooms.Finished, Seat: seat, Players: players, May: []rooms.Kind{rooms.Rematch},
		Settings: rooms.Settings{Game: game, Options: options}, Status: rules.Status{Outcome: &outcome},
	}, nil)
}

func TestTheEndingSuitsItsReader(t *testing.T) {
	both := []rooms.Player{{Name: "Ana"}, {Name: "Bob"}}
	for name, c := range map[string]struct {
		seat     rules.Seat
		outcome  rules.Outcome
		players  []rooms.Player
		written  string
		confetti bool
	}{
		"the winner":   {1, rules.Outcome{Winner: 1}, both, "Bob", true},
		"a spectator":  {rules.Spectator, rules.Outcome{Winner: 0}, both, "Ana", true},
		"the loser":    {0, rules.Outcome{Winner: 1}, both, "Bob", false},
		"a draw":       {0, rules.Outcome{Winner: rules.Nobody}, both, "A draw", false},
		"a solo loss":  {0, rules.Outcome{Winner: 1}, both[:1], "Next time!", false},
		"a called off": {0, rules.Outcome{Winner: rules.Nobody, Reason: rooms.ReasonCalledOff}, both, "", false},
	} {
		html := webtest.CheckHTML(t, ending(finished("dice", nil, c.seat, c.outcome, c.players...)))
		_, written, _ := strings.Cut(html, "<bdi>")
		written, _, _ = strings.Cut(written, "<")
		if confetti := strings.Contains(html, "confetti"); written != c.written || confetti != c.confetti {
			t.Errorf("%s: the pen writes %q, and confetti is %t", name, written, confetti)
		}
	}
}

func TestOnlyASetterOrGuesserFacingABotMayKeepTheirRole(t *testing.T) {
	ana, bob, bot := rooms.Player{Name: "Ana"}, rooms.Player{Name: "Bob"}, rooms.Player{Bot: "easy"}
	for _, c := range []struct {
		game, mode string
		opponent   rooms.Player
		want       bool
	}{
		{"hangman", rules.OneWay, bot, true},
		{"mastermind", rules.OneWay, bot, true},
		{"battleship", rules.OneWay, bot, true},
		{"region", rules.OneWay, bot, true},
		{"hangman", rules.TwoWay, bot, false},
		{"hangman", rules.OneWay, bob, false},
		{"tictactoe", "", bot, false},
	} {
		html := webtest.CheckHTML(t, actions(finished(c.game, rules.Options{"mode": c.mode}, 0, rules.Outcome{}, ana, c.opponent)))
		if got := strings.Contains(html, "data-keep-seats"); got != c.want {
			t.Errorf("%s %s against %+v: offered is %t", c.game, c.mode, c.opponent, got)
		}
	}
}

func TestASecondLegEndsWithTheWinnerThatItsStatusLineNames(t *testing.T) {
	views := webtest.Views(t, battleship.Game, rules.Options{"mode": rules.OneWay}, 1, 1)
	view := views[len(views)-1]
	view.Players = []rooms.Player{{Name: "Ana"}, {Name: "Bob"}}
	earlier := &rooms.Past{Plies: view.Plies - 1, Status: views[len(views)-2].Status, Board: views[len(views)-2].Board}
	for _, c := range []struct {
		firstLegPlies         int
		lead, written, result string
		crowned               bool
	}{
		{view.Plies - 1, "Ana wins.", "Ana", "lost", false},
		{view.Plies, "A draw.", "A draw", "ended", false},
		{view.Plies + 1, "You win!", "Bob", "won", true},
	} {
		view.FirstLegPlies = c.firstLegPlies
		m := roomview.New(i18n.Match("en"), view, nil)
		if lead, _ := m.StatusLine(); lead != c.lead {
			t.Fatalf("the status line is %q, want %q", lead, c.lead)
		}
		if !strings.Contains(webtest.CheckHTML(t, ending(m)), "<bdi>"+c.written+"<") {
			t.Errorf("%s The pen does not write %q", c.lead, c.written)
		}
		if crowned := strings.Contains(webtest.CheckHTML(t, nameplateAt(m, 1)), `class="icon"`); crowned != c.crowned {
			t.Errorf("%s Bob's crown is %t", c.lead, crowned)
		}
		// A result that changed with the position shown would have the script show the ending again.
		for _, m := range []*roomview.Model{m, roomview.New(m.Lang, view, earlier)} {
			if !strings.Contains(webtest.CheckHTML(t, State(m)), `data-result="`+c.result+`"`) {
				t.Errorf("%s After %d moves the result is not %q", c.lead, m.Scene.Plies, c.result)
			}
		}
	}
}
