package server

import (
	"cmp"
	"net/http"
)

// tryCode lets use have a room's code unless the sender has tried too many wrong ones. It then
// refuses right codes too, or the refusal would still tell them apart, except for a room where the
// guest has a seat.
func (s *server) tryCode(r *http.Request, code string, use func() error) error {
	from, l := senderOf(r), &s.limits
	own, refusal := l.guestCodes, l.addressCodes.check(from.address())
	isKnown := from.payer() != from.address()
	if isKnown {
		// Guests are cheap to make, so their own allowance shrinks once their address has spent its.
		if refusal != nil {
			own = l.spareCodes
		}
		refusal = cmp.Or(l.guestCodes.check(from.payer()), own.check(from.payer()))
	}
	if refusal != nil && !s.hasSeat(r, code) {
		return refusal
	}
	err := use()
	if isRefusal(err, "no-room") {
		if isKnown {
			own.Charge(from.payer())
		}
		if own != l.spareCodes {
			l.addressCodes.Charge(from.address())
		}
	}
	return err
}

func (s *server) hasSeat(r *http.Request, code string) bool {
	guest := senderOf(r).guest.ID
	if guest == "" {
		return false
	}
	snapshot, err := s.hub.Look(r.Context(), code)
	return err == nil && snapshot.SeatOf(guest).IsPlayer()
}

// byCode guards a route whose path has a room's code.
func (s *server) byCode(route handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return s.tryCode(r, r.PathValue("code"), func() error { return route(w, r) })
	}
}

func (s *server) pageByCode(route pageHandler) pageHandler {
	return func(w http.ResponseWriter, r *http.Request, v visit) error {
		return s.tryCode(r, r.PathValue("code"), func() error { return route(w, r, v) })
	}
}
