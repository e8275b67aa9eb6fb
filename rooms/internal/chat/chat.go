// Package chat keeps a room's chat: the last lines, apart from its journal, so that storing a line
// never holds up a move. Players and spectators each have a channel, with a stream of its own.
package chat

import (
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/usertext"
	"github.com/parlour/parlour/rules"
)

const (
	// MaxLength is the longest line, in characters as a reader counts them.
	MaxLength = 200
	// KeptLines is the length of each stream.
	KeptLines = 100

	// In one room, a guest may say burst lines in any window.
	burst  = 5
	window = 10 * time.Second
)

// Phrases returns the quick phrases, which each reader sees in their own language.
func Phrases() []string {
	return []string{"hello", "good-luck", "nice", "oops", "thanks", "good-game"}
}

// Line is a line as it is stored.
type Line struct {
	fold.ChatLine
	Guest string    `json:"guest"`
	At    time.Time `json:"at"`
	// During is the match that the line was said in, whatever the command claimed.
	During int `json:"during"`
	// OtherNumber is the other channel's last number, which must outlast that channel's lines.
	OtherNumber int `json:"beside"`
	// Match, ID and Sum identify the command.
	Match int    `json:"match"`
	ID    string `json:"id"`
	Sum   string `json:"sum"`
}

// Lines is a room's chat at one instant, oldest first. It never changes.
type Lines []Line

// VisibleTo returns what a seat may read, with the name and face that speaker gives. Players get what
// spectators say while the room waits, or during a match, once that match is over.
func (l Lines) VisibleTo(seat rules.Seat, room *fold.Room, speaker func(guest, name string) (string, int)) (visible []fold.ChatLine) {
	for _, line := range l {
		withheld := line.Spectators && (room.Phase == fold.Waiting || room.Phase == fold.Playing && max(line.During, 1) == room.Matches())
		if seat.IsPlayer() && !withheld || !seat.IsPlayer() && line.Spectators {
			line.Name, line.Face = speaker(line.Guest, line.Name)
			line.Speaker = line.Guest
			visible = append(visible, line.ChatLine)
		}
	}
	return visible
}

// Find reports whether a command has given a line already. It refuses a different command with the same id.
func (l Lines) Find(guest string, c fold.Command) (done bool, err error) {
	i := slices.IndexFunc(l, func(line Line) bool { return line.ID == c.ID && line.Guest == guest && line.Match == c.Match })
	if i >= 0 && l[i].Sum != fold.Sum(c) {
		return false, rules.Refuse("id-reused")
	}
	return i >= 0, nil
}

// Decide returns the line that a command leads to, without the speaker's name.
func (l Lines) Decide(room *fold.Room, guest string, c fold.Command, now time.Time) (line Line, err error) {
	line = Line{Guest: guest, At: now.UTC(), During: room.Matches(), Match: c.Match, ID: c.ID, Sum: fold.Sum(c)}
	line.Spectators = !room.SeatOf(guest).IsPlayer()
	line.Number, line.OtherNumber = l.lastNumber(line.Spectators)+1, l.lastNumber(!line.Spectators)
	switch {
	case c.Phrase == "":
		line.Text, err = usertext.Clean(c.Text, MaxLength)
	case slices.Contains(Phrases(), c.Phrase):
		line.Phrase = c.Phrase
	default:
		err = rules.Refuse("unknown-phrase")
	}
	return line, err
}

// lastNumber returns the number of a channel's last line, or 0.
func (l Lines) lastNumber(spectators bool) (last int) {
	for _, line := range l {
		if line.Spectators == spectators {
			last = max(last, line.Number)
		} else {
			last = max(last, line.OtherNumber)
		}
	}
	return last
}

// CheckRate refuses a guest who has said too much lately.
func (l Lines) CheckRate(guest string, now time.Time) error {
	said := 0
	for _, line := range l {
		if line.Guest == guest && line.At.After(now.Add(-window)) {
			said++
		}
	}
	if said >= burst {
		return rules.Refuse("chat-too-fast", "n", burst, "seconds", int(window.Seconds()))
	}
	return nil
}
