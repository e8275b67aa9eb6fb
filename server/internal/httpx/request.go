package httpx

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
)

// MaxBody bounds the body of a request that is not an upload.
const MaxBody = 64 << 10

// ReadJSON decodes the body. It takes an empty one for an empty object.
func ReadJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return wire.Malformed(err)
	}
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); len(body) == 0 {
		return nil
	}
	return wire.Decode(body, into)
}

// Options is a game's options in a JSON body, where a value may be text or a bare number.
type Options map[string]optionValue

type optionValue string

func (v *optionValue) UnmarshalJSON(text []byte) error {
	if _, err := strconv.Atoi(string(text)); err == nil {
		*v = optionValue(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(v))
}

// Rules returns the options as the rules take them.
func (o Options) Rules() rules.Options {
	options := rules.Options{}
	for name, value := range o {
		options[name] = string(value)
	}
	return options
}

// GameInPath returns the path's {game}. A game that the server lacks is an unknown route.
func GameInPath(r *http.Request, games rules.Games) (*rules.Game, error) {
	game, err := games.Find(r.PathValue("game"))
	if err != nil {
		return nil, rules.Refuse("no-route")
	}
	return game, nil
}

// MatchInPath returns match {n} of room {code}, whether or not it has finished.
func MatchInPath(r *http.Request, hub *rooms.Hub) (rooms.Transcript, error) {
	snapshot, err := hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return rooms.Transcript{}, err
	}
	number, _ := strconv.Atoi(r.PathValue("n"))
	return snapshot.Transcript(number)
}

// RecordOf returns a match as JSON has it.
func RecordOf(r *http.Request, hub *rooms.Hub, match rooms.Transcript) (wire.Record, error) {
	spectators, err := hub.SpectatorsOf(r.Context(), match.Code, match.Match)
	return wire.RecordOf(match, spectators), err
}

var winners = map[string]rules.Seat{"0": 0, "1": 1, "draw": rules.Nobody}

// WinnerInForm reads the winner from a form that corrects a result.
func WinnerInForm(r *http.Request) (winner rules.Seat, ok bool) {
	winner, ok = winners[r.PostForm.Get("winner")]
	return winner, ok
}
