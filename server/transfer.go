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

// issue replaces any earlier code of the guest's.
func (t *transfers) issue(guest string) string {
	number, _ := rand.Int(rand.Reader, big.NewInt(transferCodes)) // this reader never fails
	code := fmt.Sprintf("%09d", number)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.codes == nil {
		t.codes = map[string]transfer{}
	}
	maps.DeleteFunc(t.codes, func(_ string, old transfer) bool { return old.guest == guest || time.Now().After(old.expires) })
	t.codes[code] = transfer{guest, time.Now().Add(transferLife)}
	t.wrong, t.wrongInAll = nil, 0
	return code
}

// redeem calls move with a code's guest, and uses the code up if that succeeds.
func (t *transfers) redeem(typed string, from netip.Addr, move func(guest string) error) error {
	code := strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), "")
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.wrong[from] >= triesPerDevice || t.wrongInAll >= triesForAll {
		return rules.Refuse("too-many-codes")
	}
	found, ok := t.codes[code]
	if !ok || time.Now().After(found.expires) {
		if t.wrong == nil {
			t.wrong = map[netip.Addr]int{}
		}
		t.wrong[from]++
		t.wrongInAll++
		return rules.Refuse("wrong-code")
	}
	if err := move(found.guest); err != nil {
		return err
	}
	delete(t.codes, code)
	return nil
}

func (s *server) issueTransfer(w http.ResponseWriter, r *http.Request) error {
	guest, err := s.knownGuest(r.Context(), r.PathValue("guest"))
	if err != nil {
		return err
	}
	v := s.passingVisit(r)
	v.Path = "/host"
	page, err := web.TransferPage(v.Visit, guest.Name, s.console.transfers.issue(guest.ID), transferLife)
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
		return malformed(err)
	}
	ctx, code := context.WithoutCancel(r.Context()), r.PostForm.Get("code")
	err := s.console.transfers.redeem(code, networkOf(r), func(guest string) error {
		if _, err := s.knownGuest(ctx, guest); err != nil {
			return err
		}
		token, err := s.hub.Transfer(ctx, guest)
		if err == nil {
			s.crowd.dismiss(func(id string) bool { return id == guest })
			s.setCookie(w, r, tokenCookie, token)
		}
		return err
	})
	if err != nil {
		v, refusal := s.passingVisit(r), s.refusalOf(err)
		writePage(w, r, statusOf(refusal), web.RecoverPage(v.Visit, code, v.Refusal("", refusal)))
		return nil
	}
	goTo(w, r, "/")
	return nil
}
