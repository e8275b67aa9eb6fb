package fold

import (
	"hash/fnv"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
)

// Kind is what a command asks for.
type Kind string

// The commands. Draw, Takeback and Rematch make an offer, or accept the opponent's; Decline
// turns one down or withdraws it. Claim takes the win from an opponent who has gone, Cancel
// closes a room that is still waiting, and AddBot gives its free seat to a bot.
const (
	Play     Kind = "move"
	Resign   Kind = "resign"
	Draw     Kind = "draw"
	Takeback Kind = "takeback"
	Rematch  Kind = "rematch"
	Decline  Kind = "decline"
	Claim    Kind = "claim"
	Cancel   Kind = "cancel"
	AddBot   Kind = "bot"
	Chat     Kind = "chat"
)

// AnotherGame offers the opponent a different game in a new room, or accepts their offer. PlayNext
// passes the table to the next in the queue at once, and Decline without an offer holds that back.
const (
	AnotherGame Kind = "another-game"
	PlayNext    Kind = "play-next"
)

// The spectators' commands. Queue is to play the winner.
const (
	Predict     Kind = "predict"
	SealedGuess Kind = "sealed-guess"
	React       Kind = "react"
	Queue       Kind = "queue"
	Unqueue     Kind = "unqueue"
)

// Command is a guest's request to a room.
type Command struct {
	Kind Kind `json:"type"`
	// ID is the sender's name for this command in this match. Sent again, a command gets the same
	// answer and no second effect.
	ID    string      `json:"id"`
	Match int         `json:"match"`
	Turn  int         `json:"turn"`
	Move  string      `json:"move"`
	Level rules.Level `json:"level"`
	// KeepSeats makes a Rematch against a bot leave the seats as they are. Two guests always swap.
	KeepSeats bool `json:"keepSeats,omitempty"`
	// A Chat has either Text or one of the quick phrases.
	Text   string `json:"text"`
	Phrase string `json:"phrase"`
	// Game is what AnotherGame offers.
	Game string `json:"game,omitempty"`
	// Seat is the winner in a Predict. Side is the seat whose secret a SealedGuess takes Text to be.
	Seat     *int   `json:"seat,omitempty"`
	Side     *int   `json:"side,omitempty"`
	Reaction string `json:"reaction,omitempty"`
	// Lag is the sender's round trip, as the server measured it.
	Lag time.Duration `json:"-"`
}

// The codes of the refusals that callers act on.
const (
	RefusalNoGuest         = "no-guest"
	RefusalNoRoom          = "no-room"
	RefusalRoomFull        = "room-full"
	RefusalRoomClosed      = "room-closed"
	RefusalSeatReserved    = "seat-reserved"
	RefusalOpponentRemoved = "opponent-removed"
	RefusalStale           = "stale"
	RefusalNoOffer         = "no-offer"
	RefusalMovedOn         = "moved-on"
)

// IsFault reports whether err is neither nil nor a refusal.
func IsFault(err error) bool { return err != nil && rules.CodeOf(err) == "" }

const maxIDLength = 64

// Check refuses a command of an unknown kind, or without a usable id.
func Check(c Command) error {
	switch c.Kind {
	case Play, Resign, Draw, Takeback, Rematch, Decline, Claim, Cancel, AddBot, Chat:
	case AnotherGame, PlayNext, Predict, SealedGuess, React, Queue, Unqueue:
	default:
		return rules.Refuse("unknown-command")
	}
	return CheckID(c.ID)
}

// CheckID refuses a command's id that is missing or too long.
func CheckID(id string) error {
	if id == "" || utf8.RuneCountInString(id) > maxIDLength {
		return rules.Refuse("bad-id", "limit", maxIDLength)
	}
	return nil
}

// Sum tells a resend from another command with the same id. A collision would mislead only its
// own sender, so the hash need not be strong. It is journalled and must never change.
func Sum(c Command) string {
	hash := fnv.New64a()
	for _, part := range [...]string{string(c.Kind), strconv.Itoa(c.Turn), c.Move, c.Text, c.Phrase, string(c.Level)} {
		_, _ = hash.Write(append([]byte(part), 0))
	}
	if c.KeepSeats {
		_, _ = hash.Write([]byte("keepSeats"))
	}
	switch {
	case c.Kind == AnotherGame:
		_, _ = hash.Write([]byte(c.Game))
	case c.Kind == Predict && c.Seat != nil:
		_, _ = hash.Write([]byte(strconv.Itoa(*c.Seat)))
	case c.Kind == SealedGuess && c.Side != nil:
		_, _ = hash.Write([]byte(strconv.Itoa(*c.Side)))
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}
