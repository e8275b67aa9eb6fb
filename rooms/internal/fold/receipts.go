package fold

import "github.com/parlour/parlour/rules"

// Receipts remembers every command that took effect in a room, by the number of its match. Unlike
// a [Room], it changes in place.
type Receipts []map[receiptKey]receipt

type receiptKey struct{ guest, id string }

type receipt struct{ sum, answer string }

// Add notes the command, if any, whose entry led from one room to the next.
func (r *Receipts) Add(before *Room, e *Entry, after *Room) {
	if e.ID == "" {
		return
	}
	done := receipt{sum: e.Sum}
	if e.Kind == moved {
		done.answer = after.match.moves[len(after.match.moves)-1].Answer
	}
	for len(*r) <= before.match.number {
		*r = append(*r, map[receiptKey]receipt{})
	}
	sender := e.Guest
	if e.Seat.IsPlayer() {
		sender = before.Players[e.Seat]
	}
	(*r)[before.match.number][receiptKey{sender, e.ID}] = done
}

// Find reports whether a command has taken effect already, and its answer if so. It refuses a
// different command with the same id.
func (r Receipts) Find(guest string, c Command) (answer string, done bool, err error) {
	if c.Match < 0 || c.Match >= len(r) {
		return "", false, nil
	}
	earlier, done := r[c.Match][receiptKey{guest, c.ID}]
	if done && earlier.sum != Sum(c) {
		return "", false, rules.Refuse("id-reused")
	}
	return earlier.answer, done, nil
}
