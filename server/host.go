package server

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// console is what the host's pages keep in memory.
type console struct {
	// reached is set by the first request from another device.
	reached   atomic.Bool
	transfers transfers
	finished  finishedRooms
	// pairing is held while everyone is being paired, so that a double click pairs them once.
	pairing sync.Mutex
}

// consoleRoutes adds the host's console, and to bodyLimits the paths that take uploads. Its forms
// need the key and no guest, so that a script can post them.
func (s *server) consoleRoutes(mux *http.ServeMux, bodyLimits map[string]int64) {
	for pattern, handle := range map[string]handler{
		"GET /host":                          s.hostPage(s.consolePage),
		"GET /host/socket":                   s.consoleSocket,
		"POST /host/house":                   hostForm(s.changeHouse),
		"POST /host/rooms/{code}/close":      hostForm(s.closeRoom),
		"POST /host/rooms/{code}/result":     hostForm(s.correctResult),
		"POST /host/guests/{guest}/name":     hostForm(s.renameGuest),
		"POST /host/guests/{guest}/mute":     hostForm(s.muteGuest),
		"POST /host/guests/{guest}/remove":   hostForm(s.removeGuest),
		"POST /host/guests/{guest}/transfer": s.issueTransfer,
		"GET /host/pair/{game}":              s.hostPage(s.classPage),
		"POST /host/pair/{game}":             hostForm(s.pairEveryone),
		"GET /host/lists/{game}":             s.hostPage(s.listPage),
		"POST /host/lists/{game}":            s.submitList,
		"POST /host/lists/{game}/clear":      hostForm(s.clearList),
		"GET /host/results.csv":              s.exportResults,
		"POST /host/erase":                   hostForm(s.erase),
	} {
		mux.Handle(pattern, s.handle(s.hostOnly(handle)))
	}
	mux.Handle("GET /recover", s.handle(s.recoverPage))
	mux.Handle("POST /recover", s.handle(s.submitRecover))
	for _, game := range s.hub.Games() {
		if list, ok := web.SecretListOf(game.Name()); ok {
			bodyLimits[list.Path()] = uploadRoom(list.Limit)
		}
	}
}

// hostPage is [server.page], except that it makes no guest of a script, whose token is the key, nor
// while entry is locked: the host could be locked out of the page that unlocks it.
func (s *server) hostPage(route pageHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if _, isScript := bearer(r); isScript || s.hub.House().Locked {
			return route(w, r, s.passingVisit(r))
		}
		s.page(route).ServeHTTP(w, r)
		return nil
	}
}

// hostAction is something that the host does, as a request's path and form name it.
type hostAction func(*http.Request) error

// submit reads a form, does what it asks, and leads back to a page.
func (act hostAction) submit(w http.ResponseWriter, r *http.Request, back string) error {
	if err := r.ParseForm(); err != nil {
		return wire.Malformed(err)
	}
	if err := act(r); err != nil {
		return err
	}
	goTo(w, r, back)
	return nil
}

// hostForm leads back to the console.
func hostForm(act hostAction) handler {
	return func(w http.ResponseWriter, r *http.Request) error { return act.submit(w, r, "/host") }
}

func (s *server) readConsole(ctx context.Context) (view web.Console, err error) {
	view = web.Console{Games: s.hub.Games(), House: s.hub.House(), Reached: s.console.reached.Load(), Open: s.hub.OpenTables(ctx)}
	if view.Finished, err = s.finishedViews(ctx); err != nil {
		return view, err
	}
	view.Here, view.Away, err = s.guestList(ctx)
	return view, err
}

func (s *server) consolePage(w http.ResponseWriter, r *http.Request, v visit) error {
	view, err := s.readConsole(r.Context())
	if err != nil {
		return err
	}
	addresses := s.addresses.Origins()
	if s.publicURL != nil {
		addresses = nil
	}
	// The address that the host came by may be a name, which is none of the choices.
	if len(addresses) > 0 && !slices.Contains(addresses, v.Origin) {
		v.Origin = addresses[0]
	}
	writePage(w, r, http.StatusOK, web.ConsolePage(v.Visit, view, addresses))
	return nil
}

// consoleSocket does not count its reader as here, so a teacher is not paired with the class. It
// is one of the screens because the lobby does not hear of unlisted rooms.
func (s *server) consoleSocket(w http.ResponseWriter, r *http.Request) error {
	lang := languageOf(r)
	return s.serveLive(w, r, s.screens, "", stage.Panel{Key: "console " + lang.Code, Draw: func(ctx context.Context) (*web.Frame, error) {
		view, err := s.readConsole(ctx)
		if err != nil {
			return nil, err
		}
		return web.ConsoleFrame(lang, view)
	}})
}
