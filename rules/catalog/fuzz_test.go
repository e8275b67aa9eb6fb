package catalog_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/rules/rulestest"
)

// openings returns the first moves of each game, under its defaults and under each choice of an
// option. They are enough to reach every kind of move, chance's too.
func openings(tb testing.TB) (plies []ply) {
	const depth = 8
	rng := rand.New(rand.NewPCG(1, 1))
	for _, game := range catalog.Games() {
		variants := []rules.Options{nil}
		for _, option := range game.Options() {
			for _, choice := range option.Choices {
				if choice != option.Default {
					variants = append(variants, rules.Options{option.Name: choice})
				}
			}
		}
		for _, variant := range variants {
			match, _, err := game.Start(variant)
			if err != nil && variant != nil {
				continue // the choice does not go with the other defaults
			}
			for n := 0; err == nil && n < depth && match.Status().Outcome == nil; n++ {
				by, move := rulestest.Choose(tb, match, rng)
				plies = append(plies, ply{match, by, move})
				match, _, err = match.Play(by, move)
			}
			if err != nil {
				tb.Fatalf("%s %v: %v", game.Name(), variant, err)
			}
		}
	}
	return plies
}

// FuzzEveryGamesMoves offers any text in any of the openings. It must be refused in due form, or
// else be journalled as one line of plain text that replays to the same position.
func FuzzEveryGamesMoves(f *testing.F) {
	plies := openings(f)
	for i, p := range plies {
		f.Add(uint16(i), p.move)
	}
	f.Fuzz(func(t *testing.T, position uint16, move string) {
		p := plies[int(position)%len(plies)]
		next, played, err := p.before.Play(p.by, move)
		if err != nil {
			if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || refusal.Code == "" || len(refusal.Args)%2 != 0 {
				t.Fatalf("%q gives %v, which is not a well-formed refusal", move, err)
			}
			return
		}
		if text := played.Move + played.Public + played.Answer; !utf8.ValidString(text) || strings.ContainsFunc(text, steers) {
			t.Fatalf("%q is kept as %#v", move, played)
		}
		again, replayed, err := p.before.Play(p.by, played.Move)
		if err != nil || replayed != played || shown(t, again) != shown(t, next) {
			t.Fatalf("%q is kept as %#v, which replays as %#v, %v, or to another position", move, played, replayed, err)
		}
	})
}

func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func shown(t *testing.T, match rules.Match) string {
	text, err := json.Marshal([]any{match.Status(), match.View(0), match.View(1), match.View(rules.Spectator), match.View(rules.Hindsight)})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
