package setup_test

import (
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/pages/setup"
	"github.com/parlour/parlour/web/internal/ui/gameform"
	"github.com/parlour/parlour/web/internal/ui/layout"
	"github.com/parlour/parlour/web/internal/webtest"
)

var (
	radioButton = regexp.MustCompile(`<input type="radio" name="([^"]*)" value="([^"]*)"( checked)?>\s*<span>([^<]*)</span>`)
	fieldName   = regexp.MustCompile(`<input [^>]*name="([^"]*)"|<details class="more-options"( open)?`)
)

type choice struct {
	value, text string
	checked     bool
}

// drawForm returns the HTML of a game's form, as a link with these values would show it.
func drawForm(t *testing.T, lang *i18n.Lang, game string, values url.Values) string {
	t.Helper()
	page := webtest.CheckHTML(t, setup.Page(layout.Visit{Lang: lang}, games.Board(game).Game, values, ""))
	_, form, _ := strings.Cut(page, `<form class="card fields"`)
	form, _, _ = strings.Cut(form, "</form>")
	return form
}

func choicesOf(form, field string) (choices []choice) {
	for _, found := range radioButton.FindAllStringSubmatch(form, -1) {
		if found[1] == field {
			choices = append(choices, choice{found[2], html.UnescapeString(found[4]), found[3] != ""})
		}
	}
	return choices
}

// variants returns the values of a form for each of a game's variants.
func variants(game *rules.Game) (all []url.Values) {
	for _, options := range webtest.Variants(game) {
		values := url.Values{}
		for name, value := range options {
			values.Set(name, value)
		}
		all = append(all, values)
	}
	return all
}

// The form is drawn for one variant and sent with another, as when the reader changes it on the page.
func TestTheRoleChosenIsTheRoleGot(t *testing.T) {
	for _, board := range games.Boards() {
		for _, lang := range i18n.Languages() {
			all, checked := variants(board.Game), 0
			if slices.ContainsFunc(board.Game.Options(), func(o rules.Option) bool { return slices.Contains(o.Choices, rules.OneWay) }) {
				all = append(all, url.Values{"mode": {rules.OneWay}}) // which -short leaves out
			}
			for _, drawn := range all {
				roles := choicesOf(drawForm(t, lang, board.Game.Name(), drawn), "seat")
				for _, role := range roles[:min(2, len(roles))] {
					for _, sent := range all {
						sent = maps.Clone(sent)
						sent.Set("seat", role.value)
						settings, seat, _ := gameform.Read(lang, board.Game, sent)
						got := board.Role(lang, settings.Options, seat)
						if got == "" {
							continue // a two-way match has no roles, and the form hides them
						}
						checked++
						if !strings.EqualFold(got, role.text) {
							t.Errorf("%s in %s, drawn for %v: %q with %v gives %q", board.Game.Name(), lang.Code, drawn, role.text, sent, got)
						}
					}
				}
			}
			hasRoles := board.Role(lang, rules.Options{"mode": rules.OneWay, "variant": "russian"}, 0) != ""
			if hasRoles && checked == 0 {
				t.Errorf("%s in %s offers no role", board.Game.Name(), lang.Code)
			}
		}
	}
}

func TestEveryChoiceReadsAsItsMessage(t *testing.T) {
	for _, board := range games.Boards() {
		game := board.Game.Name()
		for _, lang := range i18n.Languages() {
			form := drawForm(t, lang, game, nil)
			for _, option := range board.Game.Options() {
				var got, want []string
				for _, c := range choicesOf(form, option.Name) {
					got = append(got, c.value+"="+c.text)
				}
				for _, value := range option.Choices {
					want = append(want, value+"="+games.ValueLabel(lang, game, option, value))
				}
				if !slices.Equal(got, want) {
					t.Errorf("%s in %s offers %q, want %q", game, lang.Code, got, want)
				}
			}
		}
	}
	for code, want := range map[string]string{"en": "White Black Either", "ru": "Белые Чёрные Любая", "sr-Latn": "Beli Crni Bilo koja"} {
		var got []string
		for _, c := range choicesOf(drawForm(t, i18n.Match(code), "draughts", nil), "seat") {
			got = append(got, c.text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the roles of draughts read %q, want %s", got, want)
		}
	}
}

func TestASeatsNumberKeepsItsMeaning(t *testing.T) {
	en, game := i18n.Match("en"), games.Board("draughts").Game
	for want, role := range []string{"Black", "White"} {
		values := url.Values{"variant": {"english"}, "seat": {rules.Seat(want).String()}}
		if _, seat, _ := gameform.Read(en, game, values); int(seat) != want {
			t.Errorf("%v gives seat %d", values, seat)
		}
		if roles := choicesOf(drawForm(t, en, "draughts", values), "seat"); !slices.Contains(roles, choice{strings.ToLower(role), role, true}) {
			t.Errorf("%v does not choose %s: %v", values, role, roles)
		}
	}
}

func TestRareFieldsAreFoldedAwayUnlessOneIsSet(t *testing.T) {
	for link, want := range map[string]string{
		"draughts":                 "once variant seat clock closed listed fen",
		"draughts?fen=W:Wc3:Bd4":   "once variant seat clock open listed fen",
		"hangman?alphabet=sr-Latn": "once mode seat alphabet clock closed lives words listed",
		"hangman?lives=9":          "once mode seat alphabet clock open lives words listed",
		"tictactoe?listed=yes":     "once preset seat clock open listed",
	} {
		game, query, _ := strings.Cut(link, "?")
		values, _ := url.ParseQuery(query)
		var got []string
		for _, found := range fieldName.FindAllStringSubmatch(drawForm(t, i18n.Match("ru"), game, values), -1) {
			switch {
			case found[1] != "":
				name, _, _ := strings.Cut(found[1], "-") // the parts of a typed clock stand with the clock
				got = append(got, name)
			case found[2] != "":
				got = append(got, "open")
			default:
				got = append(got, "closed")
			}
		}
		if got := strings.Join(slices.Compact(got), " "); got != want {
			t.Errorf("%s has %s, want %s", link, got, want)
		}
	}
}
