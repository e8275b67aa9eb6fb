package server

import (
	"context"
	"net/http"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

var errTooManyCommands = tooFast("too-many-commands", commandRate, socket.FloodPause)

// roomFeed connects one socket to a room. A command comes in through Receive, and its effect leaves
// through the News of every socket in the room.
type roomFeed struct {
	server *server
	watch  *rooms.Watch
	stage  *stage.Stage
	guest  string
	tab    *tab
	caller caller
	lang   *i18n.Lang
	// html is for browsers, which get patches. Programs get JSON, and presence if they ask.
	html, presence bool
	sent           *stage.Showing
	// looking is the earlier position that a page has stepped back to, or nil.
	looking *wire.Look
}

func (s *server) roomSocket(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.identify(r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	return s.accept(w, r, func(wake func()) (socket.Feed, error) {
		watch, err := s.hub.Watch(r.Context(), r.PathValue("code"), guest.ID, wake)
		if err != nil {
			return nil, err
		}
		return &roomFeed{
			server: s, watch: watch, stage: s.stages.Enter(watch.Code()), guest: guest.ID, lang: languageOf(r),
			html: query.Get("format") == "html", presence: query.Has("presence"), tab: s.crowd.enter(guest.ID, watch, wake),
			caller: caller{calls: &s.calls, guest: guest.ID, lang: languageOf(r), sent: &web.Call{}},
		}, nil
	})
}

func (f *roomFeed) Receive(message []byte, isText bool, from *socket.Socket) ([][]byte, error) {
	var command rooms.Command
	err := error(rules.Refuse("bad-json"))
	if isText {
		command, err = wire.DecodeCommand(message)
	}
	if command.Kind == "look" && f.html {
		return f.look(message, from)
	}
	if from.Overdrawn() {
		return [][]byte{f.reply(command, "", errTooManyCommands)}, nil
	}
	if command.Kind == "ping" {
		return [][]byte{wire.Pong}, nil
	}
	var answer string
	if err == nil {
		command.Lag = from.Lag()
		began := time.Now()
		err = contain(func() (err error) {
			answer, err = f.watch.Do(context.Background(), command)
			return err
		})
		f.server.metrics.durations.Observe(time.Since(began).Seconds())
	}
	reply := f.reply(command, answer, err)

	// A program hears that its command was taken before it sees the effect. A page needs the
	// reverse, so that what it showed as pending never flickers.
	news, err := f.News()
	if f.html {
		return append(news, reply), err
	}
	return append([][]byte{reply}, news...), err
}

func (f *roomFeed) reply(command rooms.Command, answer string, err error) []byte {
	if err == nil {
		f.server.metrics.accepted.Inc()
		return wire.Encode(wire.Ack{Type: "ack", ID: command.ID, Answer: answer})
	}
	f.server.metrics.refused.Inc()
	refusal, game := f.server.refusalOf(err), f.watch.Latest().Game()
	return wire.Encode(wire.Refused{
		Type: "refused", ID: command.ID, Code: refusal.Code, Message: wordsFor(f.lang, game, refusal, err), At: refusal.At,
	})
}

func (f *roomFeed) News() (messages [][]byte, err error) {
	if snapshot := f.watch.Latest(); !f.sent.IsOf(snapshot) || f.watch.Dismissed() {
		messages, err = f.draw(snapshot)
	}
	if f.html {
		messages = append(messages, f.caller.news()...)
	}
	return messages, err
}

func (f *roomFeed) draw(snapshot *rooms.Snapshot) ([][]byte, error) {
	if f.watch.Dismissed() {
		return nil, rules.Refuse("signed-out")
	}
	f.server.crowd.notice(f.tab)
	who := stage.Audience{Seat: snapshot.SeatOf(f.guest)}
	if f.html {
		who.Lang = f.lang
	}
	var next *stage.Showing
	err := contain(func() (err error) {
		if past := f.recall(snapshot, who.Seat); past != nil {
			next, err = stage.Draw(snapshot, who, past)
		} else {
			next, err = f.stage.Show(snapshot, who)
		}
		return err
	})
	if err != nil {
		f.server.log.Error("cannot draw a room", "room", f.watch.Code(), "error", err)
		return nil, err
	}
	messages := next.Since(f.sent, f.presence)
	f.sent = next
	return messages, nil
}

// look steps a page back to an earlier position. It has no id to be refused by, so beyond the rate
// it only slows the page down.
func (f *roomFeed) look(message []byte, from *socket.Socket) ([][]byte, error) {
	const cost = 10 // in all, for a drawing that nobody shares
	from.Spend(cost - 1)
	f.looking = new(wire.Look)
	_ = wire.Decode(message, f.looking) // what cannot be read names no match
	news, err := f.draw(f.watch.Latest())
	return append(news, wire.Pong), err // a page expects an answer to everything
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
	f.server.crowd.leave(f.tab)
	f.server.stages.Leave(f.watch.Code())
	f.watch.Close()
}
