package quizview

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/dice"
	"github.com/parlour/parlour/rules/rulestest"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/webtest"
)

func TestTheDiceKeepTheRoundsCountForAGuesserWhoMissedARoll(t *testing.T) {
	m := &Model{Lang: i18n.Match("en"), View: quiz.View{Overview: &quiz.Overview{}}}
	m.Moves = []quiz.Move{{Text: "bet 8 1", Roll: 2}, {By: rules.Chance, Text: "roll 3 5", Roll: 2}, {Text: "bet 8 1", Roll: 3}}
	board := rulestest.Start(t, dice.Game, rules.Options{"mode": "solo"}, "0 bet 8 1", "chance roll 3 5").View(0)
	if html := webtest.CheckHTML(t, games.Board("dice").Draw(m.OwnScene(), board)); !strings.Contains(html, "Roll 3 of 5") {
		t.Errorf("the dice are not labelled as the third roll:\n%s", html)
	}
}
