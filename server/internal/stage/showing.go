package stage

import (
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// shelfLife is how long a showing may be handed out, since the times on its clocks are as of its making.
const shelfLife = 200 * time.Millisecond

// Showing is a snapshot as one audience is sent it: a picture, or the parts of the JSON.
type Showing struct {
	snapshot *rooms.Snapshot
	made     time.Time
	picture  *picture

	state    []byte
	presence wire.Presence
	chat     []rooms.ChatLine
}

// Draw makes a showing that nobody shares. past, unless nil, is the position that a page looks back at.
func Draw(snapshot *rooms.Snapshot, who Audience, past *rooms.Past) (*Showing, error) {
	next, view := &Showing{snapshot: snapshot, made: time.Now()}, snapshot.View(who.Seat)
	if who.Lang == nil {
		next.state, next.presence, next.chat = wire.Encode(wire.StateOf(view)), wire.PresenceOf(view), view.Chat
		return next, nil
	}
	frame, err := web.RoomFrame(who.Lang, view, past)
	next.picture = newPicture(frame)
	return next, err
}

// IsOf reports whether a showing, which may be nil, was drawn from the snapshot.
func (s *Showing) IsOf(snapshot *rooms.Snapshot) bool { return s != nil && s.snapshot == snapshot }

func (s *Showing) serves(snapshot *rooms.Snapshot) bool {
	return s.IsOf(snapshot) && time.Since(s.made) < shelfLife
}

// Since returns the messages for a connection that was last sent an earlier showing, or none.
func (s *Showing) Since(earlier *Showing, withPresence bool) (messages [][]byte) {
	if earlier == nil {
		earlier = &Showing{}
	}
	if s.picture != nil {
		return s.picture.since(earlier.picture)
	}
	if earlier.snapshot == nil || earlier.snapshot.Version() != s.snapshot.Version() {
		messages = append(messages, s.state)
	}
	if withPresence && s.presence != earlier.presence {
		messages = append(messages, wire.Encode(s.presence))
	}
	heard := map[bool]int{} // the last number in each channel
	for _, line := range earlier.chat {
		heard[line.Spectators] = line.Number
	}
	for _, line := range s.chat {
		if line.Number > heard[line.Spectators] {
			messages = append(messages, wire.Encode(wire.Chat{Type: "chat", ChatLine: line}))
		}
	}
	return messages
}
