// Package console is the host's console: settings, guests, rooms, quizzes, pairing a class, word lists,
// reports and the export of results. Nothing here checks who asks, so each route needs the host's guard. The forms
// need no guest, so that a script can post them.
package console

import (
	"context"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/proxy"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket/feed"
	"github.com/parlour/parlour/web"
)

// Handlers serves /host.
type Handlers struct {
	Hub      *rooms.Hub
	Party    *party.Party
	Site     *site.Site
	Presence *presence.Tracker
	Feeds    *feed.Service
	Errors   httpx.Errors

	// reached is set by the first request from another device.
	reached  atomic.Bool
	finished finishedRooms
	// pairing is held while everyone is being paired, so that a double click pairs them once.
	pairing sync.Mutex
}

// Submit returns the handler that does an action and leads back to the console.
func Submit(action httpx.Action) httpx.Handler {
	return func(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
		if err := action(r); err != nil {
			return err
		}
		return httpx.Redirect(w, r, "/host")
	}
}

// Page is the console's main page.
func (h *Handlers) Page(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	view, err := h.read(r.Context())
	if err != nil {
		return err
	}
	v := h.Site.Visit(r, from.Guest)
	var addresses []string
	if h.Site.PublicURL == nil {
		// The address that the host came by may be a name, which is none of the choices.
		if addresses = h.Site.Addresses.Origins(); !slices.Contains(addresses, v.Origin) {
			v.Origin = addresses[0]
		}
	}
	return httpx.Page(w, r, http.StatusOK, web.ConsolePage(v, view, addresses))
}

// Socket keeps the console current. It is a screen, so that a teacher is not paired with the class,
// and because no change is signalled for unlisted rooms.
func (h *Handlers) Socket(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	lang := site.Language(r)
	return h.Feeds.Screen(w, r, from, render.Panel{Key: "console " + lang.Code, Draw: func(ctx context.Context) (*web.Frame, error) {
		view, err := h.read(ctx)
		if err != nil {
			return nil, err
		}
		return web.ConsoleFrame(lang, view)
	}})
}

func (h *Handlers) read(ctx context.Context) (view web.Console, err error) {
	view = web.Console{Games: h.Hub.Games(), House: h.Hub.House(), Reached: h.reached.Load(), Open: h.Hub.OpenTables(ctx)}
	view.Quizzes, view.Tournaments = h.Hub.Quizzes().Open(""), h.Party.List()
	if view.Finished, err = h.finishedViews(ctx); err != nil {
		return view, err
	}
	h.addLesson(ctx, &view)
	view.Here, view.Away, err = h.guestList(ctx)
	return view, err
}

// NoticeDevices watches next for the first request from another device, which shows the host that
// the network works.
func (h *Handlers) NoticeDevices(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !h.reached.Load() && fromAnotherDevice(r) {
			h.reached.Store(true)
		}
		next.ServeHTTP(w, r)
	})
}

// fromAnotherDevice is also false when this machine calls its own LAN address.
func fromAnotherDevice(r *http.Request) bool {
	remote := proxy.RemoteIP(r)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && remote.IsValid() && !remote.IsLoopback() && remote != local.AddrPort().Addr().Unmap()
}
