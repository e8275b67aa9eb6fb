package server

import (
	"github.com/parlour/parlour/server/internal/handlers/api"
	"github.com/parlour/parlour/server/internal/handlers/bigscreen"
	"github.com/parlour/parlour/server/internal/handlers/console"
	"github.com/parlour/parlour/server/internal/handlers/monitor"
	"github.com/parlour/parlour/server/internal/handlers/pages"
	"github.com/parlour/parlour/server/internal/handlers/people"
	"github.com/parlour/parlour/server/internal/handlers/quizzes"
	"github.com/parlour/parlour/server/internal/handlers/tournaments"
	"github.com/parlour/parlour/server/internal/handlers/transfer"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/lan"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/router"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/socket/feed"
)

// parts is a server's packages, connected. It never leaves this package: each part is handed only
// what it needs.
type parts struct {
	site     *site.Site
	router   *router.Router
	presence *presence.Tracker
	feeds    *feed.Service

	api         *api.Handlers
	pages       *pages.Handlers
	people      *people.Handlers
	quizzes     *quizzes.Handlers
	tournaments *tournaments.Handlers
	bigscreen   *bigscreen.Handlers
	console     *console.Handlers
	transfer    *transfer.Handlers
	monitor     *monitor.Handlers
}

func assemble(config Config, addresses *lan.Addresses) (p parts) {
	hub, limits := config.Hub, limit.New()
	if config.NoRateLimits {
		limits = &limit.Limits{}
	}
	p.site = &site.Site{Hub: hub, PublicURL: config.PublicURL, Addresses: addresses}
	errs := httpx.Errors{Site: p.site, Log: config.Log}
	clients := identity.New(hub, limits, config.HostKey)
	p.router = &router.Router{Hub: hub, Site: p.site, Identity: clients, Limits: limits, Errors: errs}

	sockets, livePages := &socket.Group{}, render.NewPages(0)
	p.monitor = monitor.New(hub, sockets)
	p.presence = presence.New(hub, config.Party, livePages.Changed)
	p.feeds = &feed.Service{
		Hub: hub, Site: p.site, Identity: clients, Limits: limits, Sockets: sockets, Presence: p.presence,
		Pages: livePages, Screens: render.NewPages(2 * render.RedrawPause),
		Metrics: p.monitor.Commands, Errors: errs, Log: config.Log,
	}

	p.api = &api.Handlers{Hub: hub, Site: p.site, Identity: clients}
	p.pages = &pages.Handlers{Hub: hub, Party: config.Party, Site: p.site, Presence: p.presence, Feeds: p.feeds, Errors: errs}
	p.people = &people.Handlers{Hub: hub, Party: config.Party, Site: p.site}
	p.quizzes = &quizzes.Handlers{Hub: hub, Site: p.site, Errors: errs}
	p.tournaments = &tournaments.Handlers{Party: config.Party, Games: hub.Games(), Site: p.site, Feeds: p.feeds, Errors: errs}
	p.bigscreen = &bigscreen.Handlers{Hub: hub, Party: config.Party, Site: p.site, Presence: p.presence, Feeds: p.feeds, Errors: errs}
	p.console = &console.Handlers{Hub: hub, Party: config.Party, Site: p.site, Presence: p.presence, Feeds: p.feeds, Errors: errs}
	p.transfer = &transfer.Handlers{Hub: hub, Site: p.site, Presence: p.presence, Errors: errs}
	return p
}
