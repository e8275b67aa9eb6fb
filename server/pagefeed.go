package server

import (
	"context"
	"net/http"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/server/internal/wire"
)

// pageFeed connects one socket to the panels of a page that is not a room's.
type pageFeed struct {
	server *server
	reader stage.Reader
	tab    *tab
	caller caller
}

// serveLive answers a page's socket with its panels. A guest, unless empty, counts as here meanwhile.
func (s *server) serveLive(w http.ResponseWriter, r *http.Request, group *stage.Pages, guest string, panels ...stage.Panel) error {
	return s.accept(w, r, func(wake func()) (socket.Feed, error) {
		f := &pageFeed{
			server: s, tab: s.crowd.enter(guest, nil, wake),
			caller: caller{calls: &s.calls, guest: guest, lang: languageOf(r)},
		}
		f.reader.Join(group, panels, wake)
		return f, nil
	})
}

// serveAnyone is serveLive for an ordinary page, which looks the same to every guest and to strangers.
func (s *server) serveAnyone(w http.ResponseWriter, r *http.Request, panels ...stage.Panel) error {
	guest, err := s.identify(r)
	if err != nil {
		return err
	}
	return s.serveLive(w, r, s.pages, guest.ID, panels...)
}

// Receive takes any message for a ping, since these pages act through forms.
func (*pageFeed) Receive([]byte, bool, *socket.Socket) ([][]byte, error) {
	return [][]byte{wire.Pong}, nil
}

func (f *pageFeed) News() (messages [][]byte, err error) {
	switch {
	case f.tab.dismissed.Load():
		return nil, rules.Refuse("signed-out")
	case f.reader.Early():
		return nil, nil
	case f.reader.Empty() && f.caller.sent == nil:
		// A page takes its first panel, or else this, as proof of the link.
		return append([][]byte{wire.Pong}, f.caller.news()...), nil
	}
	err = contain(func() (err error) {
		messages, err = f.reader.News()
		return err
	})
	if err != nil {
		f.server.log.Error("cannot draw a page", "error", err)
	}
	return append(messages, f.caller.news()...), err
}

func (f *pageFeed) Close() {
	f.server.crowd.leave(f.tab)
	f.reader.Leave()
}

// preparePages comes before each update of the ordinary pages.
func (s *server) preparePages(ctx context.Context) {
	if err := contain(func() error { s.reviewCalls(ctx); return nil }); err != nil {
		s.log.Error("cannot prepare the live pages", "error", err)
	}
}
