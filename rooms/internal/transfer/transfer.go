// Package transfer is the form in which one store hands all that it has to another.
package transfer

import (
	"context"
	"time"

	"github.com/parlour/parlour/rooms"
)

// Source is a store that nobody is writing to.
type Source interface {
	rooms.Pulse
	// Export gives every code to room, and then every guest to guest, oldest first. It stops at an error.
	Export(ctx context.Context, room func(Room) error, guest func(Guest) error) error
}

// Room is all that is kept under one code, which need not be a room's.
type Room struct {
	Code    string
	Deleted bool
	Entries []rooms.Record
	Listing *rooms.Listing
	Results []rooms.Result // in order of Match
	Chat    []Line
}

// Line is a line of chat.
type Line struct {
	Data  []byte
	Added time.Time
}

// Guest is a guest with what a store keeps to itself.
type Guest struct {
	rooms.Guest
	Token rooms.TokenHash
	Added time.Time
}
