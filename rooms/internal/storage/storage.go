// Package storage has the values and errors that pass between a hub and its store. The contract of
// a store is in package rooms, and each package here names the part of it that it calls.
package storage

import "errors"

// The errors are described where package rooms exports them.
var (
	ErrConflict = errors.New("the journal has moved on")
	ErrNotFound = errors.New("not found")
	ErrDiskFull = errors.New("the disk is full")
	ErrReadOnly = errors.New("the disk takes no writes")
	ErrNoQuorum = errors.New("too few of the cluster's servers can be reached")
)

// IsOutage reports whether a store has named the reason why it takes no writes. The uptime's clock
// logs that once, so nobody else needs to.
func IsOutage(err error) bool {
	return errors.Is(err, ErrDiskFull) || errors.Is(err, ErrReadOnly) || errors.Is(err, ErrNoQuorum)
}

// Position is a place in one journal. Positions rise, perhaps with gaps; 0 is the start.
type Position uint64

// Record is one entry of a journal. A store does not look inside Data.
type Record struct {
	Position Position
	Data     []byte
}

// End returns the position of the last of some records, or 0 if there are none.
func End(records []Record) Position {
	if len(records) == 0 {
		return 0
	}
	return records[len(records)-1].Position
}

// Guest is a person or a program. The id is public; the token that proves it is never stored.
type Guest struct {
	ID   string
	Name string
	// Face is filled in by the hub, and not kept by a store. It is the guest's choice if ChoseFace is set.
	Face      int
	ChoseFace bool
}

// TokenHash is the SHA-256 of a guest's token.
type TokenHash [32]byte
