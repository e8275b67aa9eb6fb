package fold

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parlour/parlour/rules"
)

// Phase is how far a room has come.
type Phase string

// A room is Waiting until its seats are taken, and then Playing and Finished by turns, once for
// each match. A room that is given up while Waiting, or that the host shuts, is Closed.
const (
	Waiting  Phase = "waiting"
	Playing  Phase = "playing"
	Finished Phase = "finished"
	Closed   Phase = "closed"
)

// Pairing says whether a room was made by quick pairing.
type Pairing string

// A room paired for AnyGame changes to the game that the second player asks for.
const (
	ThisGame Pairing = "game"
	AnyGame  Pairing = "any"
)

// Settings is what a room's creator chooses. It holds for every match in the room.
type Settings struct {
	Game    string        `json:"game"`
	Options rules.Options `json:"options"`
	// Revision is the game's rules revision when the room was opened. The hub fills it in.
	Revision int         `json:"revision"`
	Clock    TimeControl `json:"clock,omitzero"`
	// FirstMove, if set, is how long a timed match waits for each first move. Otherwise that is the
	// clock's bank, or three minutes if that is longer.
	FirstMove time.Duration `json:"firstMove,omitempty"`
	// Bot, if set, takes the other seat.
	Bot     rules.Level `json:"bot,omitempty"`
	Listed  bool        `json:"listed"`
	Pairing Pairing     `json:"pairing,omitempty"`
	// Event names the tournament that the room is a table of. Such a room has no rematch.
	Event string `json:"event,omitempty"`
	// ByLink keeps a listed room out of the lobby and out of pairing while it waits, so that its free
	// seat is for whoever has the link. Its matches are listed.
	ByLink bool `json:"byLink,omitempty"`
	// Rival, if set, is the id of a guest who is challenged. The free seat is theirs alone.
	Rival string `json:"rival,omitempty"`
}

// Resolve checks settings, and fills in what is journalled with them.
func Resolve(s Settings, games rules.Games) (Settings, *rules.Game, error) {
	game, err := games.Find(s.Game)
	if err != nil {
		return s, nil, err
	}
	s.Game, s.Revision = game.Name(), game.Revision()
	if _, s.Options, err = game.Start(s.Options); err != nil {
		return s, nil, err
	}
	// The clock is journalled as text, so it must be one that the text can give back.
	if s.Clock, err = ParseTimeControl(s.Clock.String()); err != nil {
		return s, nil, err
	}
	if s.Bot == "" {
		return s, game, nil
	}
	if game.Players(s.Options) == 1 {
		return s, nil, rules.Refuse("solo-room").Pointing("bot")
	}
	return s, game, CheckLevel(game, s.Bot)
}

// EvenOptions returns a copy of some options in which both seats set a secret, if the game has any.
func EvenOptions(game *rules.Game, chosen rules.Options) rules.Options {
	options := rules.Options{}
	maps.Copy(options, chosen)
	for _, option := range game.Options() {
		if option.Name == "mode" && slices.Contains(option.Choices, rules.TwoWay) {
			options[option.Name] = rules.TwoWay
		}
	}
	return options
}

// CheckLevel refuses a level of bot that the game does not have.
func CheckLevel(game *rules.Game, level rules.Level) error {
	if !slices.Contains(game.Levels(), level) {
		return rules.Refuse("unknown-level", "known", strings.Trim(fmt.Sprint(game.Levels()), "[]")).Pointing("bot")
	}
	return nil
}
