package server

import (
	"errors"
	"net/http"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/socket"
)

// accept opens a socket for one of the site's own pages or for a program, if the sender may have another.
func (s *server) accept(w http.ResponseWriter, r *http.Request, open func(wake func()) (socket.Feed, error)) error {
	if !s.fromOwnOrigin(r) {
		return rules.Refuse("cross-origin")
	}
	from, share := senderOf(r), socketsPerGuest
	if from.payer() == from.address() {
		share = socketsPerAddress
	}
	switch place, err := s.limits.sockets.Enter(from.payer(), share); {
	case errors.Is(err, limit.ErrKeyFull):
		return tooMany("too-many-sockets", share)
	case err != nil:
		return tooMany("server-full", socketsInAll)
	default:
		return s.sockets.Accept(w, r, languageOf(r), place, open)
	}
}
