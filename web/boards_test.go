package web

import (
	"context"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/rules/rulestest"
	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web/i18n"
)

// hostile is a name that would show if it were ever taken for markup or for part of a message.
const hostile = `<i x="'">{name}`

// variants returns a game's defaults, its presets, and each choice of each option by itself.
// With -short it is the defaults alone.
func variants(game *rules.Game) []rules.Options {
	all := []rules.Options{nil}
	if testing.Short() {
		return all
	}
	for _, preset := range designOf(game.Name()).Presets {
		all = append(all, preset.Options)
	}
	for _, option := range game.Options() {
		for _, choice := range option.Choices {
			if choice != option.Default {
				all = append(all, rules.Options{option.Name: choice})
			}
		}
	}
	return all
}

// views plays a seeded match, and returns each position as a seat sees it.
func views(t testing.TB, game *rules.Game, given rules.Options, seat rules.Seat, seed uint64) []rooms.View {
	match, options, err := game.Start(given)
	if err != nil {
		t.Fatal(err)
	}
	view := rooms.View{
		Code: "K7QFM", Settings: rooms.Settings{Game: game.Name(), Options: options}, Phase: rooms.Playing, Seat: seat,
		Match: 1, Players: []rooms.Player{{Name: hostile}, {Name: "Ana"}}[:game.Players(options)],
	}
	var all []rooms.View
	for rng := rand.New(rand.NewPCG(seed, 1)); match.Status().Outcome == nil; view.Plies++ {
		view.Status, view.Board, view.Turn = match.Status(), match.View(seat), view.Plies
		all = append(all, view)
		by, move := rulestest.Choose(t, match, rng)
		var played rules.Played
		if match, played, err = match.Play(by, move); err != nil {
			t.Fatal(err)
		}
		last := rooms.Move{Number: view.Plies + 1, By: by, Text: played.Public, Answer: played.Answer}
		view.Recent = append(slices.Clone(view.Recent[max(0, len(view.Recent)-7):]), last)
		// A resignation can end a match in any position, and lays its secrets open.
		if view.Plies < 3 {
			last.Text = played.Move
			resigned := view
			resigned.Phase, resigned.Status = rooms.Finished, rules.Over(1, "resigned")
			resigned.Board, resigned.Recent = match.View(rules.Hindsight), []rooms.Move{last}
			all = append([]rooms.View{resigned}, all...)
		}
	}
	view.Phase, view.Status, view.Board = rooms.Finished, match.Status(), match.View(rules.Hindsight)
	return append(all, view)
}

var (
	idAttribute = regexp.MustCompile(` id="[^"]*"`)
	// The content policy would block these.
	inline = regexp.MustCompile(`<style| style=| on[a-z]+="`)
)

func checkHTML(t *testing.T, component templ.Component) string {
	t.Helper()
	var out strings.Builder
	if err := component.Render(context.Background(), &out); err != nil {
		t.Fatal(err)
	}
	html := out.String()
	if _, rest, found := strings.Cut(html, i18n.Missing); found {
		t.Fatalf("a message is missing: %.60s", rest)
	}
	if strings.Contains(html, `<i x=`) {
		t.Fatal("a name was taken for markup")
	}
	if found := inline.FindString(html); found != "" {
		t.Fatalf("the page has %q", found)
	}
	seen := map[string]bool{}
	for _, id := range idAttribute.FindAllString(html, -1) {
		if seen[id] {
			t.Fatalf("two elements have%s", id)
		}
		seen[id] = true
	}
	return html
}

func TestEveryBoardDrawsForEveryAudience(t *testing.T) {
	for _, game := range catalog.Games() {
		t.Run(game.Name(), func(t *testing.T) {
			languages := i18n.Languages()
			for seed, options := range variants(game) {
				for _, seat := range []rules.Seat{0, 1, rules.Spectator} {
					all := views(t, game, options, seat, uint64(seed))
					if int(seat) >= len(all[0].Players) {
						continue
					}
					// Long matches are sampled, apart from their first and last positions.
					for i, view := range all {
						if i < 8 || i == len(all)-1 || i%(1+len(all)/10) == 0 {
							checkHTML(t, RoomPage(Visit{Lang: languages[i%len(languages)], Guest: hostile}, view))
						}
					}
				}
			}
		})
	}
}

func TestNoBoardOffersAnEditorInThePast(t *testing.T) {
	editor := regexp.MustCompile(`<form|<textarea| type="(text|range|file)"| data-tool=`)
	for _, game := range catalog.Games() {
		for seed, options := range variants(game) {
			for seat := range rules.Seat(2) {
				all := views(t, game, options, seat, uint64(seed))
				for _, view := range all[:min(len(all), 8)] {
					if int(seat) >= len(view.Players) {
						break
					}
					past := newTable(i18n.Match("en"), view, &rooms.Past{Plies: view.Plies, Status: view.Status, Board: view.Board})
					if found := editor.FindString(checkHTML(t, past.design.Draw(past.scene, past.board))); found != "" {
						t.Fatalf("%s %v after %d moves has %q for seat %v", game.Name(), options, view.Plies, found, seat)
					}
				}
			}
		}
	}
}

func TestEveryGameHasItsPagesAndItsStyleSheet(t *testing.T) {
	for _, game := range catalog.Games() {
		if !static.Has("css/games/" + game.Name() + ".css") {
			t.Errorf("%s has no style sheet", game.Name())
		}
		for _, lang := range i18n.Languages() {
			v := Visit{Lang: lang, Guest: hostile}
			checkHTML(t, GamePage(v, game, url.Values{}, ""))
			for _, given := range variants(game) {
				_, options, _ := game.Start(given)
				table := rooms.Table{Listing: rooms.Listing{Code: "K7QFM", Game: game.Name(), Options: options, Clock: "30/move"}}
				table.Seated[0].Name = hostile
				one := []rooms.Table{table}
				checkHTML(t, LobbyPage(v, catalog.Games(), Lobby{Waiting: one, Playing: one}, []OwnRoom{{table, true}}))
			}
		}
	}
}

func TestEveryRemarkOfEveryCoachHasItsWords(t *testing.T) {
	for _, game := range catalog.Games() {
		if !game.HasCoach() {
			continue
		}
		t.Run(game.Name(), func(t *testing.T) {
			state, options, _ := game.Start(nil)
			match := rooms.Transcript{Code: "K7QFM", Match: 1, Settings: rooms.Settings{Game: game.Name(), Options: options}}
			match.Players = []rooms.Player{{Name: hostile}, {Name: "Ana"}}
			var moves []rules.Move
			const enough = 24
			for rng := rand.New(rand.NewPCG(1, 1)); state.Status().Outcome == nil && len(moves) < enough; {
				by, text := rulestest.Choose(t, state, rng)
				var played rules.Played
				state, played, _ = state.Play(by, text)
				moves = append(moves, rules.Move{By: by, Text: text})
				match.Moves = append(match.Moves, rooms.Move{Number: len(moves), By: by, Text: played.Move, Answer: played.Answer})
			}
			match.Outcome = &rules.Outcome{Winner: 0, Reason: "resigned"}
			remarks, err := game.Review(t.Context(), options, moves)
			if err != nil || len(remarks) != len(moves) {
				t.Fatalf("%d remarks on %d moves: %v", len(remarks), len(moves), err)
			}
			for plies := range len(moves) + 1 {
				page, err := ReplayPage(Visit{Lang: i18n.Languages()[plies%4]}, match, remarks, plies, true)
				if err != nil {
					t.Fatal(err)
				}
				checkHTML(t, page)
			}
		})
	}
}
