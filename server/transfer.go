package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"math/big"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

const (
	transferLife = 10 * time.Minute
	// Codes have nine digits, so all the tries together find one by a chance of one in a million.
	transferCodes               = 1_000_000_000
	triesPerDevice, triesForAll = 10, 1000
)

// transfers holds the codes that move a guest to another device. A restart forgets them.
type transfers struct {
	mu    sync.Mutex
	codes map[string]transfer
	// Wrong tries are counted since the latest code was issued, so the host can always end a lockout.
	wrong      map[netip.Addr]int
	wrongInAll int
}

type transfer struct {
	guest   string
	expires time.Time
}

// transferNotice is a code that has just been issued.
type transferNotice struct {
	Guest string `json:"guest"`
	Code  string `json:"code"`
}

func newTransfer(guest string) transferNotice {
	number, _ := rand.Int(rand.Reader, big.NewInt(transferCodes)) // this reader never fails
	return transferNotice{guest, fmt.Sprintf("%09d", number)}
}

// add replaces any earlier code of the guest's.
func (t *transfers) add(issued transferNotice) {
	t.revoke(issued.Guest)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.codes == nil {
		t.codes = map[string]transfer{}
	}
	t.codes[issued.Code] = transfer{issued.Guest, time.Now().Add(transferLife)}
	t.wrong, t.wrongInAll = nil, 0
}

func (t *transfers) revoke(guest string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.codes, func(_ string, old transfer) bool { return old.guest == guest || time.Now().After(old.expires) })
}

// redeem calls move with a code's guest, and uses the code up if that succeeds.
func (t *transfers) redeem(typed string, from netip.Addr, move func(guest string) error) error {
	code := strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), "")
	found, err := t.take(code, from)
	if err != nil {
		return err
	}
	if err = move(found.guest); err != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.codes[code] = found
	}
	return err
}

func (t *transfers) take(code string, from netip.Addr) (transfer, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.wrong[from] >= triesPerDevice || t.wrongInAll >= triesForAll {
		return transfer{}, rules.Refuse("too-many-codes", "device", triesPerDevice, "all", triesForAll)
	}
	found, ok := t.codes[code]
	if !ok || time.Now().After(found.expires) {
		if t.wrong == nil {
			t.wrong = map[netip.Addr]int{}
		}
		t.wrong[from]++
		t.wrongInAll++
		return transfer{}, rules.Refuse("wrong-code")
	}
	delete(t.codes, code)
	return found, nil
}

func (s *server) issueTransfer(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.knownGuest(r.Context(), r.PathValue("guest"))
	if err != nil {
		return err
	}
	issued := newTransfer(guest.ID)
	s.console.transfers.add(issued)
	s.neighbours.tell(notice{Transfer: &issued})
	v := s.passingVisit(r)
	v.Path = "/host"
	page, err := web.TransferPage(v.Visit, guest.Name, issued.Code, transferLife)
	if err == nil {
		writePage(w, r, http.StatusOK, page)
	}
	return err
}

// recoverPage does not even look at the code, since cameras and messengers open links unasked.
func (s *server) recoverPage(w http.ResponseWriter, r *http.Request) error {
	writePage(w, r, http.StatusOK, web.RecoverPage(s.passingVisit(r).Visit, r.URL.Query().Get("code"), ""))
	return nil
}

func (s *server) submitRecover(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return wire.Malformed(err)
	}
	ctx, code := context.WithoutCancel(r.Context()), r.PostForm.Get("code")
	err := s.console.transfers.redeem(code, networkOf(r), func(guest string) error {
		if _, err := s.knownGuest(ctx, guest); err != nil {
			return err
		}
		token, err := s.hub.Transfer(ctx, guest)
		if err == nil {
			s.signOut(guest)
			s.setCookie(w, r, tokenCookie, token)
		}
		return err
	})
	if err != nil {
		v := s.passingVisit(r)
		status, fault := s.formFault(v, "", err)
		writePage(w, r, status, web.RecoverPage(v.Visit, code, fault))
		return nil
	}
	goTo(w, r, "/")
	return nil
}
