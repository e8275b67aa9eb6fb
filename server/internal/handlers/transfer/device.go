package transfer

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/web"
)

const mostDeviceLinks = 10_000

// deviceLink hands a guest's token to one more device of theirs. Its code is the guest's id, a dot,
// and a part too long to guess, so tries need no limit.
type deviceLink struct {
	Code string `json:"code"`
	// Token is empty in a link that has been used.
	Token   string `json:"token,omitempty"`
	expires time.Time
}

func guestOf(code string) string {
	guest, _, _ := strings.Cut(code, ".")
	return guest
}

// deviceLinks holds each guest's latest link. A restart forgets them.
type deviceLinks struct {
	mu      sync.Mutex
	byGuest *simplelru.LRU[string, deviceLink]
}

func (d *deviceLinks) put(link deviceLink) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byGuest == nil {
		d.byGuest, _ = simplelru.NewLRU[string, deviceLink](mostDeviceLinks, nil) // it fails only for a size below 1
	}
	link.expires = time.Now().Add(codeLife)
	d.byGuest.Add(guestOf(link.Code), link)
}

// token returns "" unless a code is valid. With use set, it is the last call that returns it.
func (d *deviceLinks) token(code string, use bool) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byGuest == nil {
		return ""
	}
	link, _ := d.byGuest.Peek(guestOf(code))
	if subtle.ConstantTimeCompare([]byte(link.Code), []byte(code)) != 1 || time.Now().After(link.expires) {
		return ""
	}
	if use {
		d.byGuest.Remove(guestOf(code))
	}
	return link.Token
}

// OfferDevice shows a guest the QR code that signs another device in as them.
func (h *Handlers) OfferDevice(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	link := deviceLink{Code: from.Guest.ID + "." + rand.Text(), Token: from.Token()}
	h.links.put(link)
	h.Hub.Announce(announcement{Device: &link})
	v := h.Site.Visit(r, from.Guest)
	v.Path = "/"
	page, err := web.OfferDevicePage(v, link.Code, codeLife)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, page)
}

// Device asks before it uses a link up, since cameras and messengers open links unasked.
func (h *Handlers) Device(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	code := r.URL.Query().Get("code")
	if from.Guest.ID != "" && from.Guest.ID == guestOf(code) {
		return httpx.Redirect(w, r, "/")
	}
	guest, _, err := h.guestBehind(r, code, false)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.JoinDevicePage(h.Site.Visit(r, from.Guest), guest.Name, code))
}

// JoinDevice gives this device the token of a link's guest, and leads to where they are wanted.
func (h *Handlers) JoinDevice(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	code, id := r.PostForm.Get("code"), from.Guest.ID
	if id == "" || id != guestOf(code) { // or the form was sent twice
		guest, token, err := h.guestBehind(r, code, true)
		if err != nil {
			return err
		}
		h.Hub.Announce(announcement{Device: &deviceLink{Code: code}})
		h.Site.SetCookie(w, r, identity.TokenCookie, token)
		id = guest.ID
	}
	return httpx.Redirect(w, r, h.Presence.MostPressing(r.Context(), id).Path())
}

// guestBehind also refuses a link whose token has been replaced, or whose guest has been removed or erased.
func (h *Handlers) guestBehind(r *http.Request, code string, use bool) (guest rooms.Guest, token string, err error) {
	token = h.links.token(code, use)
	if guest, err = h.Hub.Identify(r.Context(), token); errors.Is(err, rooms.ErrNotFound) {
		err = rules.Refuse("device-link")
	}
	return guest, token, err
}
