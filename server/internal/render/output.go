package render

import (
	"bytes"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// maxAge is how long an output may be shared, since its clocks show the time at which it was drawn.
const maxAge = 200 * time.Millisecond

// Output is a snapshot as one audience is sent it: a frame of HTML, or the parts of the JSON.
type Output struct {
	snapshot *rooms.Snapshot
	made     time.Time
	html     *sharedFrame

	state    []byte
	presence wire.Presence
	chat     []rooms.ChatLine
	// audience is nil until a spectator has made a pick.
	audience  []byte
	reactions []reactions
}

type reactions struct {
	number  int
	message []byte
}

// Extras is what a program has asked for beside the states and the chat.
type Extras struct{ Presence, Audience bool }

// Draw makes an output that nobody shares. past, unless nil, is the position that a page looks back at.
func Draw(snapshot *rooms.Snapshot, who Audience, past *rooms.Past) (*Output, error) {
	next := &Output{snapshot: snapshot, made: time.Now()}
	if who.Lang == nil {
		next.encode(snapshot.View(who.Seat))
		return next, nil
	}
	frame, err := web.RoomFrame(who.Lang, snapshot.CommentedView(who.Seat), past)
	next.html = newSharedFrame(frame)
	return next, err
}

func (o *Output) encode(view rooms.View) {
	o.state, o.presence, o.chat = wire.Encode(new(wire.StateOf(view))), wire.PresenceOf(view), view.Chat
	if a := view.Audience; a.Split != [2]int{} || a.Sealed > 0 {
		o.audience = wire.Encode(wire.AudienceOf(view.Match, a))
	}
	for _, burst := range view.Audience.Reactions {
		o.reactions = append(o.reactions, reactions{burst.Number, wire.Encode(wire.ReactionsOf(burst))})
	}
}

func (o *Output) audienceSince(earlier *Output) (messages [][]byte) {
	if o.audience != nil && !bytes.Equal(o.audience, earlier.audience) {
		messages = append(messages, o.audience)
	}
	for _, batch := range o.reactions {
		if sent := earlier.reactions; len(sent) == 0 || batch.number > sent[len(sent)-1].number {
			messages = append(messages, batch.message)
		}
	}
	return messages
}

// IsOf reports whether an output, which may be nil, was drawn from the snapshot.
func (o *Output) IsOf(snapshot *rooms.Snapshot) bool { return o != nil && o.snapshot == snapshot }

func (o *Output) isFreshFor(snapshot *rooms.Snapshot) bool {
	return o.IsOf(snapshot) && time.Since(o.made) < maxAge
}

// Since returns the messages for a connection that was last sent an earlier output, or none.
func (o *Output) Since(earlier *Output, extras Extras) (messages [][]byte) {
	if earlier == nil {
		earlier = &Output{}
	}
	if o.html != nil {
		return o.html.since(earlier.html)
	}
	if earlier.snapshot == nil || earlier.snapshot.Version() != o.snapshot.Version() {
		messages = append(messages, o.state)
	}
	if extras.Audience {
		messages = append(messages, o.audienceSince(earlier)...)
	}
	if extras.Presence && o.presence != earlier.presence {
		messages = append(messages, wire.Encode(o.presence))
	}
	lastLine := map[bool]int{} // the last number in each channel
	for _, line := range earlier.chat {
		lastLine[line.Spectators] = line.Number
	}
	for _, line := range o.chat {
		if line.Number > lastLine[line.Spectators] {
			messages = append(messages, wire.Encode(wire.Chat{Type: "chat", ChatLine: line}))
		}
	}
	return messages
}
