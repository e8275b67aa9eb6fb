package fold

import (
	"errors"
	"slices"

	"github.com/parlour/parlour/rules"
)

// Decision returns the next entry that a request leads to, a refusal, or neither once there is
// nothing more to do. It is asked again after each entry.
type Decision func(*Room, Moment) (*Entry, error)

// Creation returns a room's first entry. An opponent that is not empty takes the other seat.
func Creation(guest string, seat rules.Seat, opponent string, settings Settings, now Moment) *Entry {
	e := now.entry(created, seat)
	e.Guest, e.Opponent, e.Settings = guest, opponent, &settings
	return e
}

// DecideJoin seats a guest who has no seat yet. Settings that are not nil replace the room's.
func (r *Room) DecideJoin(guest string, settings *Settings, now Moment) (*Entry, error) {
	switch {
	case guest == "":
		return nil, rules.Refuse(RefusalNoGuest)
	case r.SeatOf(guest).IsPlayer():
		return nil, nil
	case r.Phase == Waiting && r.Settings.Rival != "" && r.Settings.Rival != guest:
		return nil, rules.Refuse(RefusalSeatReserved)
	case r.Phase == Waiting:
		e := now.entry(joined, r.freeSeat())
		e.Guest, e.Settings = guest, settings
		return e, nil
	case r.Phase == Closed:
		return nil, rules.Refuse(RefusalRoomClosed)
	default:
		return nil, rules.Refuse(RefusalRoomFull)
	}
}

// DecideDeclineChallenge closes a room that waits for this guest.
func (r *Room) DecideDeclineChallenge(guest string, now Moment) (*Entry, error) {
	if r.Phase != Waiting || guest == "" || guest != r.Settings.Rival {
		return nil, nil
	}
	e := now.entry(cancelled, rules.Nobody)
	e.Guest = guest
	return e, nil
}

// ErrCodeTaken means that a match cannot be arranged, since its code is another room's.
var ErrCodeTaken = errors.New("the code is another room's")

// DecideArranged creates a room with both seats taken, and then plays each secret that is not empty
// as its seat's first move.
func (r *Room) DecideArranged(players, secrets [2]string, settings Settings, now Moment) (*Entry, error) {
	if !r.Exists() {
		return Creation(players[0], 0, players[1], settings, now), nil
	}
	if first, err := r.matchNumber(1); err != nil || first.players != players || r.Settings.Event != settings.Event {
		return nil, ErrCodeTaken
	}
	for _, seat := range r.match.status.ToAct.List() {
		moved := slices.ContainsFunc(r.match.moves, func(m Move) bool { return m.By == seat })
		if secrets[seat] != "" && r.match.number == 1 && !moved {
			return r.decideMove(seat, secrets[seat], now)
		}
	}
	return nil, nil
}
