package rooms_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/parlour/parlour/rooms"
)

func TestATokenProvesAGuestAndTheirIDDoesNot(t *testing.T) {
	inWorld(t, func(w *world) {
		guest, token, err := w.hub.NewGuest(w.Context(), "Ana")
		w.must(err)
		w.restart(0)
		found, err := w.hub.Identify(w.Context(), token)
		w.must(err)
		equal(w, "guest", found, guest)
		_, err = w.hub.Identify(w.Context(), guest.ID)
		equal(w, "not found", errors.Is(err, rooms.ErrNotFound), true)
	})
}

func TestNamesAreTidied(t *testing.T) {
	inWorld(t, func(w *world) {
		longest := strings.Repeat("Ж", rooms.MaxName)
		for typed, want := range map[string]string{
			"  Ana \t Marija\n": "Ana Marija", "Zoe\u0308": "Zoë", "\u202eAna": "Ana", "<b>": "<b>", "🦊": "🦊", longest: longest,
		} {
			guest, _, err := w.hub.NewGuest(w.Context(), typed)
			w.must(err)
			equal(w, "name", guest.Name, want)
		}
	})
}

func TestBadNamesAreRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		for typed, code := range map[string]string{
			"": "text-empty", "\u200b": "text-empty", "\u3164\u2800": "text-empty",
			"Ana\x00": "text-control", "Ana\xff": "not-utf8",
			strings.Repeat("a", rooms.MaxName+1): "text-too-long",
			"a" + strings.Repeat("\u0301", 500):  "text-too-long",
		} {
			_, _, err := w.hub.NewGuest(w.Context(), typed)
			w.refused(err, code)
			_, err = w.hub.Rename(w.Context(), w.ana, typed)
			w.refused(err, code)
		}
	})
}

func (w *world) rename(guest, name string) {
	w.Helper()
	_, err := w.hub.Rename(w.Context(), guest, name)
	w.must(err)
}

func TestANewNameShowsAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		eve := w.connect(w.create(noughts), w.eve)
		w.lobbyBecame(eve.Code())
		w.rename(w.ana, "Anya")
		equal(w, "name and notices", []any{eve.view().Players[0].Name, eve.notices.Load()}, []any{"Anya", int32(1)})
		w.lobbyBecame(eve.Code())
	})
}

func TestARenameDuringAJoinIsNotLost(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.create(noughts)
		w.store.next("GuestByID", func(call func() error) error {
			defer w.rename(w.bob, "Robert")
			return call()
		})
		w.join(code, w.bob)
		equal(w, "name", w.look(code).Players[1].Name, "Robert")
	})
}

func TestANameThatCannotBeLookedUpCostsNoMove(t *testing.T) {
	inWorld(t, func(w *world) {
		w.store.next("GuestByID", fail, fail)
		ana, _ := w.start(noughts)
		ana.play("a1")
		equal(w, "name", ana.view().Players[0].Name, "Ana")
		w.logged("cannot look up a guest")
	})
}
