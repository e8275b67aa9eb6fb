package rooms

import (
	"errors"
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
	// A Chat has either Text or one of [Phrases].
	Text   string `json:"text"`
	Phrase string `json:"phrase"`
	// Lag is the sender's round trip, as the server measured it.
	Lag time.Duration `json:"-"`
}

const maxIDLength = 64

func (c Command) check() error {
	switch c.Kind {
	case Play, Resign, Draw, Takeback, Rematch, Decline, Claim, Cancel, AddBot, Chat:
	default:
		return rules.Refuse("unknown-command")
	}
	if c.ID == "" || utf8.RuneCountInString(c.ID) > maxIDLength {
		return rules.Refuse("bad-id", "limit", maxIDLength)
	}
	return nil
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*rules.Refusal](err)
	return refused
}

// sum tells a resend from another command with the same id. A collision would mislead only its
// own sender, so the hash need not be strong. It is journalled and must never change.
func (c Command) sum() string {
	hash := fnv.New64a()
	for _, part := range [...]string{string(c.Kind), strconv.Itoa(c.Turn), c.Move, c.Text, c.Phrase, string(c.Level)} {
		_, _ = hash.Write(append([]byte(part), 0))
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}

// receipts remembers every command that took effect in a room, by the number of its match.
type receipts []map[receiptKey]receipt

type receiptKey struct{ guest, id string }

type receipt struct{ sum, answer string }

func (r *receipts) add(guest string, match int, id string, done receipt) {
	for len(*r) <= match {
		*r = append(*r, map[receiptKey]receipt{})
	}
	(*r)[match][receiptKey{guest, id}] = done
}

// recall reports whether this command has taken effect already, and its answer if so.
func (r receipts) recall(guest string, c Command) (answer string, done bool, err error) {
	if c.Match < 0 || c.Match >= len(r) {
		return "", false, nil
	}
	earlier, done := r[c.Match][receiptKey{guest, c.ID}]
	if done && earlier.sum != c.sum() {
		return "", false, rules.Refuse("id-reused")
	}
	return earlier.answer, done, nil
}
