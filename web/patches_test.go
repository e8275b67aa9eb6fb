package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/webtest"
)

func frameOf(t testing.TB, lang *i18n.Lang, view rooms.View) *Frame {
	frame, err := RoomFrame(lang, view, nil)
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

// played returns the positions of a match in the order of its moves, between players with ordinary names.
func played(t testing.TB, game *rules.Game, seat rules.Seat, seed uint64) []rooms.View {
	all := slices.DeleteFunc(webtest.Views(t, game, nil, seat, seed), func(v rooms.View) bool {
		return v.Status.Outcome != nil && v.Status.Outcome.Reason == "resigned"
	})
	for i := range all {
		all[i].Players[0].Name = "Boris"
	}
	return all
}

// onTheWire writes a patch as the server sends it.
func onTheWire(t testing.TB, out *bytes.Buffer, html []string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(struct {
		Type string   `json:"type"`
		HTML []string `json:"html"`
	}{"patch", html}); err != nil {
		t.Fatal(err)
	}
}

// withClock runs a clock, on which each move takes some seconds.
func withClock(view rooms.View) rooms.View {
	view.Settings.Clock, view.Players = rooms.TimeControl{Bank: 10 * time.Minute}, slices.Clone(view.Players)
	for seat := range rules.Seat(len(view.Players)) {
		player := &view.Players[seat]
		player.Left, player.Ticking = view.Settings.Clock.Bank-time.Duration(view.Plies)*2345*time.Millisecond, view.Status.ToAct.Has(seat)
	}
	return view
}

// Russian takes the most bytes.
func TestTheMedianPatchStaysSmall(t *testing.T) {
	const limit = 1000
	for _, game := range catalog.Games() {
		for _, seat := range webtest.Audiences {
			var sizes []int
			for seed := range uint64(3) {
				var earlier *Frame
				for _, view := range played(t, game, seat, seed) {
					frame := frameOf(t, i18n.Match("ru"), withClock(view))
					if earlier != nil {
						var message bytes.Buffer
						onTheWire(t, &message, frame.Since(earlier))
						sizes = append(sizes, message.Len())
					}
					earlier = frame
				}
			}
			slices.Sort(sizes)
			median := sizes[len(sizes)/2]
			t.Logf("%s, seat %v: %d bytes", game.Name(), seat, median)
			if median > limit {
				t.Errorf("%s is over %d bytes for seat %v", game.Name(), limit, seat)
			}
		}
	}
}

// BenchmarkPatch takes one audience from a view to an encoded patch, through many different matches.
func BenchmarkPatch(b *testing.B) {
	for _, game := range catalog.Games() {
		b.Run(game.Name(), func(b *testing.B) {
			var all []rooms.View
			for seed := 0; len(all) < 5000; seed++ {
				for _, view := range played(b, game, webtest.Audiences[seed%2], uint64(seed)) {
					view.Code, view.Players[0].Name = fmt.Sprint("K", seed), fmt.Sprint("Guest ", seed)
					all = append(all, view)
				}
			}
			lang := i18n.Match("en")
			earlier := frameOf(b, lang, all[0])
			var message bytes.Buffer
			for i := 0; b.Loop(); i = (i + 1) % len(all) {
				frame := frameOf(b, lang, all[i])
				message.Reset()
				onTheWire(b, &message, frame.Since(earlier))
				earlier = frame
			}
		})
	}
}
