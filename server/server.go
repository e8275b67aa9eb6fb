package server

import (
	"cmp"
	"context"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/server/internal/director"
	"github.com/parlour/parlour/server/internal/lan"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/stage"
	"github.com/parlour/parlour/web"
)

const (
	// maxBody bounds a request's body.
	maxBody = 64 << 10
	// drainTime is how long a stop waits for requests that are under way.
	drainTime = 5 * time.Second
)

type server struct {
	hub       *rooms.Hub
	party     *party.Party
	publicURL *url.URL
	hostKey   string
	log       *slog.Logger

	addresses *lan.Book

	sockets socket.Group
	stages  stage.Stages
	// pages are drawn again after a change, and screens, which show boards and clocks, all the time.
	pages, screens *stage.Pages
	director       director.Director
	crowd          *crowd
	neighbours     *neighbours
	calls          calls
	metrics        *metrics
	console        console
	limits         limits
	keyHolders     keyHolders
}

// Serve answers on the listener until ctx ends. It then finishes the requests and commands under
// way, tells every socket to come back, and returns. The hub and the party are the caller's to close.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	s := &server{
		hub: config.Hub, party: config.Party, publicURL: config.PublicURL, hostKey: config.HostKey,
		log:        cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		neighbours: newNeighbours(config.Bus),
		pages:      stage.NewPages(0),
		screens:    stage.NewPages(2 * stage.RedrawPause),
		addresses:  addressBookOf(listener),
	}
	s.metrics = newMetrics(s)
	s.calls.byGuest = map[string]web.Call{}
	s.crowd = newCrowd(s.pages.Changed)
	if !config.NoRateLimits {
		s.limits = newLimits()
	}
	site := &http.Server{
		Handler:           s.front(config, s.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          log.New(httpLog{s.log}, "", 0),
	}
	if !config.NoRateLimits {
		site.ConnState = limit.NewConnections(httpConnections).Note
	}
	ctx, stop := context.WithCancel(ctx)
	failed := make(chan error, 1)
	go func() {
		failed <- site.Serve(listener)
		stop()
	}()
	var redrawing sync.WaitGroup
	redrawing.Go(func() { s.pages.Run(ctx, s.preparePages) })
	redrawing.Go(func() { s.screens.Run(ctx, func(context.Context) {}) })
	redrawing.Go(func() { stage.Follow(ctx, s.pages, s.hub.LobbyChanged()) })
	redrawing.Go(func() { stage.Follow(ctx, s.pages, s.party.Changed()) })
	redrawing.Go(func() { s.keepInTouch(ctx) })
	redrawing.Wait()

	s.sockets.Close()
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if site.Shutdown(drain) != nil {
		_ = site.Close()
	}
	if err := <-failed; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
