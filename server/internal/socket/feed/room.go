package feed

import (
	"context"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// roomFeed connects one socket to a room. A command comes in through Receive, and its effect leaves
// through the Updates of every socket in the room.
type roomFeed struct {
	base
	watch  *rooms.Watch
	shared *render.Room
	// html is for browsers, which get patches. Programs get JSON, and the extras that they ask for.
	html   bool
	extras render.Extras
	sent   *render.Output
	// own is what a spectator's page has been told of their picks, or nil.
	own *rooms.Own
	// looking is the earlier position that a page has stepped back to, or nil.
	looking *wire.Look
	// pairedInto is the room that took the place of this one, for a page that is on its way there.
	pairedInto string
}

// Room opens a socket to room {code}.
func (s *Service) Room(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	if err := checkReader(r, from); err != nil {
		return err
	}
	query := r.URL.Query()
	return s.accept(w, r, from, func(wake func()) (socket.Feed, error) {
		watch, err := s.Hub.Watch(r.Context(), r.PathValue("code"), from.Guest.ID, wake)
		if err != nil {
			return nil, err
		}
		f := &roomFeed{
			base:  base{service: s, tab: s.Presence.Open(from.Guest.ID, watch, wake), lang: site.Language(r), sentCall: &web.Call{}},
			watch: watch, shared: s.rooms.Acquire(watch.Code()), html: query.Get("format") == "html",
			extras: render.Extras{Presence: query.Has("presence"), Audience: query.Has("audience")},
		}
		if f.html && from.Guest.ID != "" {
			f.agenda = s.Presence.Agenda(f.tab, false)
		}
		return f, nil
	})
}

// pairAgain looks for an opponent who opened a room of their own while this page was away. A program
// is left in the room that it was given.
func (f *roomFeed) pairAgain() {
	snapshot, guest := f.watch.Latest(), f.tab.Guest()
	if !f.html || f.signedOut() || snapshot.Matches() > 0 || !snapshot.SeatOf(guest).IsPlayer() {
		return
	}
	var code string
	err := rooms.Contain(func() (err error) {
		code, err = f.service.Hub.PairAgain(context.Background(), f.watch.Code(), guest)
		return err
	})
	if err == nil && code != f.watch.Code() { // after a failure, the next ping tries again
		f.pairedInto = code
	}
}

func (f *roomFeed) signedOut() bool { return f.watch.Dismissed() || f.tab.Dismissed() }

func (f *roomFeed) Receive(message []byte, isText bool, from *socket.Socket) ([][]byte, error) {
	command, err := decodeCommand[rooms.Command](message, isText)
	switch {
	case command.Kind == "look" && f.html:
		return f.look(message, from)
	case from.OverBudget():
		return [][]byte{f.reply(command.ID, "", errTooManyCommands, f.game)}, nil
	case command.Kind == "ping":
		if f.pairAgain(); f.pairedInto != "" {
			return append(f.summons(), wire.Pong), nil
		}
		return [][]byte{wire.Pong}, nil
	}
	var answer string
	if err == nil {
		command.Lag = from.Lag()
		// The room decides, stores and applies the command, and then wakes all its sockets.
		answer, err = f.timed(func() (string, error) { return f.watch.Do(context.Background(), command) })
	}
	reply := f.reply(command.ID, answer, err, f.game)
	updates, err := f.Updates()
	return withReply(updates, reply, f.html), err
}

func (f *roomFeed) game() string { return f.watch.Latest().Game() }

func (f *roomFeed) Updates() (messages [][]byte, err error) {
	if f.sent == nil {
		f.pairAgain()
	}
	if f.pairedInto != "" && !f.signedOut() {
		return f.summons(), nil // and not the news that this room has closed
	}
	if snapshot := f.watch.Latest(); !f.sent.IsOf(snapshot) || f.signedOut() {
		messages, err = f.draw(snapshot)
	}
	if err == nil {
		messages, err = f.addOwn(messages)
	}
	if f.refreshAgenda() {
		messages = append(messages, f.callUpdate(f.agenda.Call)...)
	}
	return messages, err
}

// addOwn tells a spectator's page of their own picks, which no shared frame can hold.
func (f *roomFeed) addOwn(messages [][]byte) ([][]byte, error) {
	if !f.html || f.tab.Guest() == "" || f.IsUrgent() {
		return messages, nil
	}
	own := f.watch.Own(f.watch.Latest())
	if f.own != nil && *f.own == own {
		return messages, nil
	}
	f.own = new(own)
	frame, err := web.OwnPicksFrame(f.lang, own)
	if err != nil {
		return nil, err
	}
	return append(messages, wire.Encode(&wire.Patch{Type: "patch", HTML: frame.Since(nil)})), nil
}

// IsUrgent implements [socket.Urgent]: players are written to before spectators.
func (f *roomFeed) IsUrgent() bool { return f.watch.Latest().SeatOf(f.tab.Guest()).IsPlayer() }

func (f *roomFeed) summons() [][]byte {
	return f.callUpdate(web.Call{Kind: web.Summons, Code: f.pairedInto, Number: 1})
}

// draw returns the messages that take the socket from what it was last sent to a snapshot.
func (f *roomFeed) draw(snapshot *rooms.Snapshot) ([][]byte, error) {
	if f.signedOut() {
		return nil, errSignedOut
	}
	f.service.Presence.RoomChanged(f.tab)
	who := render.Audience{Seat: snapshot.SeatOf(f.tab.Guest())}
	if f.html {
		who.Lang = f.lang
	}
	var next *render.Output
	err := rooms.Contain(func() (err error) {
		if past := f.recall(snapshot, who.Seat); past != nil {
			next, err = render.Draw(snapshot, who, past)
		} else {
			next, err = f.shared.Draw(snapshot, who)
		}
		return err
	})
	if err != nil {
		f.service.Log.Error("cannot draw a room", "room", f.watch.Code(), "error", err)
		return nil, err
	}
	messages := next.Since(f.sent, f.extras)
	f.sent = next
	return messages, nil
}

// look steps a page back to an earlier position. It has no id for a refusal to name, so beyond the
// rate it is only slowed down.
func (f *roomFeed) look(message []byte, from *socket.Socket) ([][]byte, error) {
	const cost = 10 // in all, for a drawing that nobody shares
	from.Spend(cost - 1)
	f.looking = new(wire.Look)
	_ = wire.Decode(message, f.looking) // a malformed look names no match, and so ends the last one
	updates, err := f.draw(f.watch.Latest())
	return append(updates, wire.Pong), err // a page expects an answer to everything
}

// recall returns the earlier position that the page is looking at. A rematch, or a takeback that
// reaches it, ends the look.
func (f *roomFeed) recall(snapshot *rooms.Snapshot, seat rules.Seat) (past *rooms.Past) {
	if f.looking != nil && f.looking.Match == snapshot.Matches() {
		past = snapshot.Recall(seat, f.looking.Plies)
	}
	if past == nil {
		f.looking = nil
	}
	return past
}

func (f *roomFeed) Close() {
	f.leave()
	f.service.rooms.Release(f.watch.Code())
	f.watch.Close()
}
