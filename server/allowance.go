package server

import (
	"errors"
	"net/http"
	"time"

	"github.com/parlour/parlour/server/internal/limit"
)

const (
	// A message costs one token, and one more for each bytesPerToken.
	bytesPerToken = 1 << 10
	// lookCost is for a drawing that nobody shares.
	lookCost = 10
	// floodPause is how long a socket is not read after a message beyond its rate. Without it, a
	// flood would be refused as fast as it came, at everyone's cost.
	floodPause = 250 * time.Millisecond
)

var errTooManyCommands = tooFast("too-many-commands", commandRate, floodPause)

// allowance is a socket's place among its payer's, and its share in their rate. It belongs to the reader.
type allowance struct {
	place     *limit.Place[payer]
	overdrawn bool
}

func (s *server) allowSocket(r *http.Request) (allowance, error) {
	from, share := senderOf(r), socketsPerGuest
	if from.payer() == from.address() {
		share = socketsPerAddress
	}
	place, err := s.limits.sockets.Enter(from.payer(), share)
	switch {
	case errors.Is(err, limit.ErrKeyFull):
		err = tooMany("too-many-sockets", share)
	case err != nil:
		err = tooMany("server-full", socketsInAll)
	}
	return allowance{place: place}, err
}

func (a *allowance) spend(tokens int) {
	a.overdrawn = a.overdrawn || !a.place.Spend(tokens)
}

// settle pauses after an overdraft. The caller must hold no lock.
func (a *allowance) settle() {
	if a.overdrawn {
		a.overdrawn = false
		time.Sleep(floodPause)
	}
}
