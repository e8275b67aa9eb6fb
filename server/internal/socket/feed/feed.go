// Package feed connects sockets to what they show. room.go takes a room's commands and sends its
// updates, quiz.go does so for a quiz, and page.go sends the panels of every other live page. base.go
// adds the guest's calls to each.
//
// A new command needs nothing here if it is a [rooms.Kind]. One that the server answers by itself
// goes into [roomFeed.Receive].
package feed

import (
	"context"
	"log/slog"
	"net/http"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket"
)

var (
	errSignedOut = rules.Refuse("signed-out")
	errNotText   = rules.Refuse("bad-json")
)

// Service opens sockets. Set all its exported fields before it serves.
type Service struct {
	Hub      *rooms.Hub
	Site     *site.Site
	Identity *identity.Service
	Limits   *limit.Limits
	Sockets  *socket.Group
	Presence *presence.Tracker
	// Pages are drawn again after a change. Screens, which show boards and clocks, also on a timer.
	Pages, Screens *render.Pages
	Metrics        Metrics
	Errors         httpx.Errors
	Log            *slog.Logger

	rooms   render.ByCode[render.Room]
	quizzes render.ByCode[render.Quiz]
}

// Metrics counts the commands of rooms and quizzes, and times them in seconds.
type Metrics struct {
	Accepted, Refused prometheus.Counter
	Duration          prometheus.Observer
}

// Run keeps the live pages and their calls current until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var screens sync.WaitGroup
	defer screens.Wait()
	screens.Go(func() { s.Screens.Run(ctx, func(context.Context) {}) })
	s.Pages.Run(ctx, func(ctx context.Context) {
		if err := rooms.Contain(func() error { s.Presence.RefreshCalls(ctx); return nil }); err != nil {
			s.Log.Error("cannot prepare the live pages", "error", err)
		}
	})
}

// accept opens a socket for one of the site's own pages or for a program, if the client may have another.
func (s *Service) accept(w http.ResponseWriter, r *http.Request, from *identity.Client, open func(wake func()) (socket.Feed, error)) error {
	if err := s.Site.CheckOrigin(r); err != nil {
		return err
	}
	slot, err := s.Limits.OpenSocket(from.LimitKey())
	if err != nil {
		return err
	}
	return s.Sockets.Accept(w, r, site.Language(r), slot, func(wake func()) (socket.Feed, error) {
		opened, err := open(wake)
		if err != nil {
			return nil, err
		}
		if err := s.Identity.Recheck(r.Context(), from); err != nil {
			opened.Close()
			return nil, err
		}
		return opened, nil
	})
}

// checkReader refuses a page that was drawn for another guest than its cookie now names, as after an
// erase. It would look connected, and not count as its guest. A browser that keeps no cookie may still watch.
func checkReader(r *http.Request, from *identity.Client) error {
	drawnFor := r.URL.Query().Get("guest")
	if drawnFor != "" && drawnFor != from.Guest.ID && site.Cookie(r, identity.TokenCookie) != "" {
		return errSignedOut
	}
	return nil
}
