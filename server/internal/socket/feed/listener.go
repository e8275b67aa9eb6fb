package feed

import (
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/wire"
)

// listenerFeed connects a program that sends no commands.
type listenerFeed struct {
	presence *presence.Tracker
	tab      *presence.Tab
	// reader only wakes the socket. Its one panel is never drawn.
	reader  render.Reader
	updates func() ([][]byte, error)
}

// Listener opens a socket that sends what updates returns, at once and whenever the pages are drawn
// again. updates may use [render.Shared]. A guest counts as here while the socket is open.
func (s *Service) Listener(w http.ResponseWriter, r *http.Request, from *identity.Client, updates func() ([][]byte, error)) error {
	return s.accept(w, r, from, func(wake func()) (socket.Feed, error) {
		f := &listenerFeed{presence: s.Presence, tab: s.Presence.Open(from.Guest.ID, nil, wake), updates: updates}
		f.reader.Join(s.Pages, []render.Panel{{}}, wake)
		return f, nil
	})
}

// Receive takes any message for a ping.
func (*listenerFeed) Receive([]byte, bool, *socket.Socket) ([][]byte, error) {
	return [][]byte{wire.Pong}, nil
}

func (f *listenerFeed) Updates() (messages [][]byte, err error) {
	switch {
	case f.tab.Dismissed():
		return nil, errSignedOut
	case f.reader.Early():
		return nil, nil
	default:
		err = rooms.Contain(func() (err error) {
			messages, err = f.updates()
			return err
		})
		return messages, err
	}
}

func (f *listenerFeed) Close() {
	f.presence.Close(f.tab)
	f.reader.Leave()
}
