package rooms

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// A challenge is a waiting room with a rival in its settings. The room is its whole record, so it
// survives a restart and is the same on every node.

// challengeLife is how long a challenge is shown to its rival while the challenger is not in the room.
const challengeLife = 10 * time.Minute

// ChallengeTo returns the room that waits for a guest, if there is one. It does not read the store,
// unless for a name.
func (h *Hub) ChallengeTo(ctx context.Context, guest string) (_ Table, ok bool) {
	room, ok := h.challengeTo(guest)
	if !ok {
		return Table{}, false
	}
	return h.withNames(ctx, []Listing{room})[0], true
}

// challengeTo returns the oldest, since a challenger who comes back can make a second one stand.
func (h *Hub) challengeTo(guest string) (_ Listing, ok bool) {
	standing := h.standingChallengesTo(guest)
	if len(standing) == 0 {
		return Listing{}, false
	}
	return slices.MinFunc(standing, byAge), true
}

func (h *Hub) standingChallengesTo(guest string) []Listing {
	return slices.DeleteFunc(h.directory.ChallengesTo(guest), func(room Listing) bool {
		return time.Since(room.Created) > challengeLife && h.directory.IsEmpty(room.Code)
	})
}

// DeclineChallenge closes a room that waits for this guest. It does nothing to any other room.
func (h *Hub) DeclineChallenge(ctx context.Context, code, guest string) error {
	return h.update(ctx, code, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		return room.DecideDeclineChallenge(guest, now)
	})
}

// withdrawChallenges closes the challenges of two people whose match has just begun. One that was
// accepted later would start a match that its sender could only lose by absence. If this fails the
// challenge merely stands, so the match is not refused for it.
func (h *Hub) withdrawChallenges(ctx context.Context, players [2]string) {
	if !fold.IsPerson(players[0]) || !fold.IsPerson(players[1]) {
		return
	}
	sent := slices.DeleteFunc(append(h.directory.Of(players[0]), h.directory.Of(players[1])...), func(room Listing) bool { return room.Rival == "" })
	_ = h.updateEach(ctx, sent, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		if room.Phase != Waiting {
			return nil, nil
		}
		return room.DecideAbort(now)
	})
}

// challenge takes resolved settings. The same challenge, sent twice, gives the same room.
func (h *Hub) challenge(ctx context.Context, guest string, seat rules.Seat, settings Settings) (code string, err error) {
	if game, _ := h.Games().Find(settings.Game); settings.Bot != "" || game.Players(settings.Options) == 1 {
		return "", rules.Refuse("solo-room")
	}
	if _, err := h.Guest(ctx, settings.Rival); err != nil && !errors.Is(err, ErrNotFound) {
		return "", err
	} else if err != nil || settings.Rival == guest || slices.Contains(h.house.Get().Removed, settings.Rival) {
		return "", rules.Refuse("not-free")
	}
	err = h.pairing.Do(ctx, func() error {
		earlier, challenged := h.challengeTo(settings.Rival)
		if !challenged {
			if code, err = h.create(ctx, guest, seat, settings); err != nil {
				return err
			}
			if earlier, challenged, err = h.yieldChallenge(ctx, code, settings.Rival); !challenged {
				return err
			}
		}
		if !fold.SeatAmong(earlier.Players, guest).IsPlayer() || earlier.Game != settings.Game ||
			!maps.Equal(earlier.Options, settings.Options) || earlier.Clock != settings.Clock.String() {
			return rules.Refuse("not-free")
		}
		code = earlier.Code
		return nil
	})
	return code, err
}

// yieldChallenge closes a challenge that has just been opened, and returns the one that stands, if
// another node has opened one to the same rival just before.
func (h *Hub) yieldChallenge(ctx context.Context, own, rival string) (standing Listing, closed bool, err error) {
	earlier, err := h.enqueue(ctx, own)
	challenges := h.standingChallengesTo(rival)
	i := slices.IndexFunc(challenges, func(room Listing) bool { return slices.Contains(earlier, room.Code) })
	if i < 0 {
		return Listing{}, false, err
	}
	closed, err = h.closeIfWaiting(ctx, own)
	return challenges[i], closed, err
}
