// Package transfer moves a guest to another device. The host issues a short-lived code, the guest
// types it on the new device, and the old one is signed out. A guest can also add a device by
// themselves, with a link that works once, and stays signed in on both. Codes and links are kept in memory, on every node.
package transfer

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// Handlers serves the host's page with a code, and the guest's page to type it into.
type Handlers struct {
	Hub      *rooms.Hub
	Site     *site.Site
	Presence *presence.Tracker
	Errors   httpx.Errors

	codes codes
	links deviceLinks
}

// announcement tells the other nodes of a new code, or of a link that is new or used.
type announcement struct {
	Transfer *issuedCode `json:"transfer,omitempty"`
	Device   *deviceLink `json:"device,omitempty"`
}

// Listener returns what to give to [rooms.Hub.Listen].
func (h *Handlers) Listener() rooms.Listener {
	return rooms.Listener{
		SignedOut: h.codes.revoke,
		Announced: func(_ string, message []byte) {
			var heard announcement
			switch {
			case json.Unmarshal(message, &heard) != nil:
			case heard.Transfer != nil:
				h.codes.add(*heard.Transfer)
			case heard.Device != nil:
				h.links.put(*heard.Device)
			}
		},
	}
}

// Issue shows a new code for {guest}. The caller checks that the request is the host's.
func (h *Handlers) Issue(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	guest, err := identity.FindGuest(r.Context(), h.Hub, r.PathValue("guest"))
	if err != nil {
		return err
	}
	issued := newCode(guest.ID)
	h.codes.add(issued)
	h.Hub.Announce(announcement{Transfer: &issued})
	v := h.Site.Visit(r, from.Guest)
	v.Path = "/host"
	page, err := web.TransferPage(v, guest.Name, issued.Code, codeLife)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, page)
}

// Recover is the form for a code. It does not check one in the query, since cameras and messengers
// open links unasked.
func (h *Handlers) Recover(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	return httpx.Page(w, r, http.StatusOK, web.RecoverPage(h.Site.Visit(r, from.Guest), r.URL.Query().Get("code"), ""))
}

// SubmitRecover gives this device the token of the code's guest, and leads to where they are wanted.
func (h *Handlers) SubmitRecover(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	ctx, code := context.WithoutCancel(r.Context()), r.PostForm.Get("code")
	var moved string
	err := h.codes.redeem(code, from.Network, func(guest string) error {
		if _, err := identity.FindGuest(ctx, h.Hub, guest); err != nil {
			return err
		}
		token, err := h.Hub.Transfer(ctx, guest)
		if err == nil {
			moved = guest
			h.Site.SetCookie(w, r, identity.TokenCookie, token)
		}
		return err
	})
	if err != nil {
		v := h.Site.Visit(r, from.Guest)
		status, message := h.Errors.ForForm(v.Lang, "", err)
		return httpx.Page(w, r, status, web.RecoverPage(v, code, message))
	}
	return httpx.Redirect(w, r, h.Presence.MostPressing(ctx, moved).Path())
}
