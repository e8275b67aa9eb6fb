// Package pages serves the guests' pages and their forms: the lobby, games, rooms, replays and each
// game's tools. It reads from the hub, and leaves the HTML to package web.
package pages

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket/feed"
	"github.com/parlour/parlour/static"
)

// Handlers serves the guests' pages.
type Handlers struct {
	Hub      *rooms.Hub
	Party    *party.Party
	Site     *site.Site
	Presence *presence.Tracker
	Feeds    *feed.Service
	Errors   httpx.Errors

	once httpx.Once
}

// Settings saves the guest's name, face, language and theme, and leads back to the page that they were on.
func (h *Handlers) Settings(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	form := r.PostForm
	if form.Has("name") && form.Get("name") != from.Guest.Name {
		if err := h.chooseName(r.Context(), from.Guest.ID, form.Get("name")); err != nil {
			return err
		}
	}
	if form.Has("face") {
		face, _ := strconv.Atoi(form.Get("face")) // 0 is refused
		if err := h.Hub.ChooseFace(r.Context(), from.Guest.ID, face); err != nil {
			return err
		}
	}
	h.Site.SavePreferences(w, r)
	// Only a path of this site, whatever the form says.
	return httpx.Redirect(w, r, (&url.URL{Path: "/" + strings.TrimLeft(form.Get("back"), `/\`)}).EscapedPath())
}

func (h *Handlers) chooseName(ctx context.Context, guest, name string) error {
	switch house := h.Hub.House(); {
	case house.Names[guest] != "":
		return rules.Refuse("name-given")
	case house.MadeUpNames:
		return rules.Refuse("names-made-up")
	}
	if err := identity.CheckName(name); err != nil {
		return err
	}
	_, err := h.Hub.Rename(ctx, guest, name)
	return err
}

// Static serves style sheets, scripts and images.
func Static(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	if !static.Serve(w, r) {
		return rules.Refuse("no-route")
	}
	return nil
}
