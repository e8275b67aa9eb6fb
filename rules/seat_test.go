package rules_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/parlour/parlour/rules"
)

func roundTrip[T any](t *testing.T, value T, want string) {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil || string(text) != want {
		t.Errorf("%v is written %s (error %v), want %s", value, text, err, want)
	}
	var read T
	if err := json.Unmarshal(text, &read); err != nil || !reflect.DeepEqual(read, value) {
		t.Errorf("%s is read as %v (error %v), want %v", text, read, err, value)
	}
}

func TestSeatsInJSON(t *testing.T) {
	roundTrip(t, []rules.Seat{0, 1, rules.Chance, rules.Nobody}, `[0,1,"chance",null]`)
	roundTrip(t, []rules.Seats{{}, {true, false}, {false, true}, {true, true}}, `[[],[0],[1],[0,1]]`)
	roundTrip(t, rules.Turn(1), `{"toAct":[1],"chance":false,"outcome":null}`)
	roundTrip(t, rules.Turn(rules.Chance), `{"toAct":[],"chance":true,"outcome":null}`)
	roundTrip(t, rules.Over(rules.Nobody, "tie"), `{"toAct":[],"chance":false,"outcome":{"winner":null,"reason":"tie"}}`)
}

// Hindsight is 3, and sees every secret.
func TestJSONNamesNoOtherSeat(t *testing.T) {
	for _, text := range []string{`2`, `3`, `-1`, `"0"`, `"hindsight"`, `true`} {
		var seat rules.Seat
		if err := json.Unmarshal([]byte(text), &seat); err == nil {
			t.Errorf("%s is read as seat %v", text, seat)
		}
	}
	for _, text := range []string{`[2]`, `[null]`, `["chance"]`, `[true,false]`, `0`} {
		var seats rules.Seats
		if err := json.Unmarshal([]byte(text), &seats); err == nil {
			t.Errorf("%s is read as seats %v", text, seats.List())
		}
	}
}
