package guest

import (
	"context"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// evening reads matches from the first on, as in "+B": won, drawn (=) or lost (-) against B, or "hard" for that bot.
func evening(matches string) Evening {
	e := Evening{Record: Record{Guest: rooms.Player{ID: "me", Name: "<Me & I>"}}, Ranks: map[string]int{"A": 1, "me": 2, "B": 3}}
	for text := range strings.FieldsSeq(matches) {
		m := Match{Opponent: rooms.Player{ID: text[1:], Name: text[1:]}}
		if m.Game, m.Outcome.Winner = "dice", map[byte]rules.Seat{'+': 0, '-': 1, '=': rules.Nobody}[text[0]]; m.Opponent.ID == "hard" {
			m.Opponent.Bot = rules.Hard
		}
		e.Matches = append([]Match{m}, e.Matches...)
	}
	return e
}

func TestAwardsAreTrueOfTheMatches(t *testing.T) {
	for matches, want := range map[string]string{
		"":               "[]",
		"-B":             "[{sport 1}]",
		"+B +B -B +B":    "[{sport 4}]",
		"+B =B +B":       "[{unbeaten 3} {sport 3}]",
		"-B +B +B +B":    "[{run 3} {sport 4}]",
		"-B -B +A":       "[{giant 1} {comeback 2}]",
		"-B =B -B +hard": "[{bots 1} {sport 4}]",
		"-A -B -C -hard": "[{company 3} {sport 4}]",
	} {
		if got := fmt.Sprint(evening(matches).awards()); got != want {
			t.Errorf("%q: got %s, want %s", matches, got, want)
		}
	}
	abandoned := evening("+A")
	abandoned.Matches[0].Outcome.Reason = "abandoned"
	if got := fmt.Sprint(abandoned.awards(), abandoned.moments(i18n.Match("en"))); got != "[{sport 1}] []" {
		t.Errorf("a win against somebody who left gives %s", got)
	}
}

func TestTheKeepsakeIsWellFormedAndWholeInEveryLanguage(t *testing.T) {
	e := evening("-B -B +A +B +B +hard")
	e.Quizzes, e.Watching = []Place{{Rank: 1, Of: 9, Points: 800}}, Place{Rank: 1, Of: 2, Points: 90}
	for _, lang := range i18n.Languages() {
		var svg strings.Builder
		if err := Keepsake(lang, e).Render(context.Background(), &svg); err != nil {
			t.Fatal(err)
		}
		var read struct {
			Text []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(svg.String()), &read); err != nil || read.Text[2] != e.Guest.Name {
			t.Errorf("%s: the picture reads as %q, %v", lang.Code, read.Text, err)
		}
		for name := range strings.FieldsSeq("champion quiz oracle unbeaten run giant bots comeback all-round company sport") {
			if a := (award{name, 3}); strings.Contains(svg.String()+a.title(lang)+a.reason(lang), i18n.Missing) {
				t.Errorf("%s lacks a message of the picture, or of %s", lang.Code, name)
			}
		}
	}
}
