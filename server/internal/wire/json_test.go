package wire

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
)

// FuzzDecodeCommand checks the fast decoder against the standard library.
func FuzzDecodeCommand(f *testing.F) {
	for _, seed := range []string{
		`{"type":"move","id":"c7","match":1,"turn":3,"move":"1324"}`, `{"TYPE":"chat","text":"\ud83c\udfb2 \ud83c \u2028 <a>"}`,
		`{"type":"move","id":"a","match":"1"}`, `{"match":1.0,"turn":1e2}`, `{"match":01}`, `{"turn":-9223372036854775809}`,
		`{"id":"a","id":null,"other":[{"a":[]}]} `, `{"id":"a"} x`, "{\"id\":\"\xff\"}", "{\"id\":\"\t\"}", `null`, `[[[[`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var want rooms.Command
		wantErr := Decode(text, &want)
		got, err := DecodeCommand[rooms.Command](text)
		if got != want || !reflect.DeepEqual(err, wantErr) {
			t.Fatalf("%q is read as %+v, %v; want %+v, %v", text, got, err, want, wantErr)
		}
		var back rooms.Command
		if encoded := Encode(got); json.Unmarshal(encoded, &back) != nil || back != got || bytes.ContainsRune(encoded, '\n') {
			t.Fatalf("%+v is written as %s", got, encoded)
		}
	})
}

func TestMessagesAreWrittenAsTheStandardLibraryWould(t *testing.T) {
	state := StateOf(rooms.View{
		Phase: rooms.Playing, Seat: rules.Spectator, Status: rules.Over(rules.Nobody, "agreed"),
		Settings: rooms.Settings{Options: rules.Options{"b": "1", "a": "2"}, Clock: rooms.TimeControl{Bank: time.Minute}},
		Players:  []rooms.Player{{Name: `"Ана" \ 🎲`, Transferred: true}, {Bot: "easy"}},
		Recent:   []rooms.Move{{By: rules.Chance}}, Offer: rooms.Offer{Kind: rooms.Draw},
		Board: struct {
			Unset time.Time `json:"unset,omitzero"`
		}{},
	})
	for _, message := range []any{
		state, StateOf(rooms.View{}), Presence{}, Chat{"chat", rooms.ChatLine{Text: "a"}}, Refused{At: []string{"a1"}},
	} {
		if want, err := json.Marshal(message); err != nil || !bytes.Equal(Encode(message), want) {
			t.Errorf("got  %s\nwant %s, %v", Encode(message), want, err)
		}
	}
}

func TestEveryGamesViewsAreWrittenAsTheStandardLibraryWould(t *testing.T) {
	for _, game := range catalog.Games() {
		match, _, err := game.Start(nil)
		rng := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			if err != nil {
				t.Fatal(err)
			}
			for _, seat := range []rules.Seat{0, 1, rules.Spectator, rules.Hindsight} {
				state := StateOf(rooms.View{Board: match.View(seat)})
				if want, err := json.Marshal(state); err != nil || !bytes.Equal(Encode(&state), want) {
					t.Fatalf("got  %s\nwant %s, %v", Encode(&state), want, err)
				}
			}
			status := match.Status()
			if status.Outcome != nil {
				break
			}
			if status.Chance {
				match, _, err = match.Play(rules.Chance, match.Roll(rng))
			} else {
				seat := status.ToAct.List()[0]
				match, _, err = match.Play(seat, match.Suggest(t.Context(), rules.Easy, seat, rng))
			}
		}
	}
}
