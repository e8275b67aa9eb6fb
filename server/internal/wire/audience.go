package wire

import "github.com/parlour/parlour/rooms"

// Audience is what the spectators have done, for programs that ask. Players get its split and
// its count of sealed guesses only once the match is over.
type Audience struct {
	Type   string `json:"type"`
	Match  int    `json:"match"`
	Split  [2]int `json:"split"`
	Sealed int    `json:"sealed"`
	// Best is empty until the match is over.
	Best []Spectator `json:"best"`
}

// Reactions counts one batch of reactions by name, for programs that ask.
type Reactions struct {
	Type   string         `json:"type"`
	Counts map[string]int `json:"counts"`
}

// Spectator is how one spectator did. See [rooms.Spectator].
type Spectator struct {
	Name      string `json:"name"`
	Points    int    `json:"points"`
	Predicted int    `json:"predicted,omitempty"`
	Knew      int    `json:"knew,omitempty"`
}

// AudienceOf converts a part of a view, and adds nothing to it.
func AudienceOf(match int, a rooms.Audience) Audience {
	return Audience{Type: "audience", Match: match, Split: a.Split, Sealed: a.Sealed, Best: spectatorsOf(a.Best)}
}

// ReactionsOf leaves out those that nobody sent.
func ReactionsOf(burst rooms.Burst) Reactions {
	reactions := Reactions{Type: "reactions", Counts: map[string]int{}}
	for i, name := range rooms.Reactions() {
		if n := burst.Counts[i]; n > 0 {
			reactions.Counts[name] = n
		}
	}
	return reactions
}

func spectatorsOf(spectators []rooms.Spectator) []Spectator {
	converted := make([]Spectator, len(spectators))
	for i, s := range spectators {
		converted[i] = Spectator{s.Name, s.Points, s.Predicted, s.Knew}
	}
	return converted
}
