package rooms

import (
	"context"
	"errors"
	"fmt"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/joincode"
	"github.com/parlour/parlour/rooms/internal/live"
	"github.com/parlour/parlour/rules"
)

// Create opens a room with the guest in the given seat. With a rival in the settings it is a challenge,
// which is refused while that guest has another.
func (h *Hub) Create(ctx context.Context, guest string, seat rules.Seat, settings Settings) (code string, err error) {
	if guest == "" {
		return "", rules.Refuse(fold.RefusalNoGuest)
	}
	settings, game, err := fold.Resolve(settings, h.Games())
	if err != nil {
		return "", err
	}
	if !seat.IsPlayer() || int(seat) >= game.Players(settings.Options) {
		return "", rules.Refuse("bad-seat").Pointing("seat")
	}
	if err := h.checkOpenRooms(guest); err != nil {
		return "", err
	}
	if settings.Rival != "" {
		return h.challenge(ctx, guest, seat, settings)
	}
	return h.create(ctx, guest, seat, settings)
}

func (h *Hub) create(ctx context.Context, guest string, seat rules.Seat, settings Settings) (code string, err error) {
	// While most codes are free, a few draws are plenty.
	for range 20 {
		code = NewCode()
		err = h.withNewRoom(ctx, code, []string{guest}, func(r *live.Room) error { return r.Create(ctx, guest, seat, settings) })
		if !errors.Is(err, fold.ErrCodeTaken) {
			return code, err
		}
	}
	return "", fmt.Errorf("finding a free room code: %w", err)
}

// maxOpenRooms is how many rooms a guest may wait or play in at once. A tournament's tables are
// not refused.
const maxOpenRooms = 500

func (h *Hub) checkOpenRooms(guest string) error {
	if !h.config.NoRateLimits && h.directory.CountOf(guest) >= maxOpenRooms {
		return rules.Refuse("too-many-rooms", "n", maxOpenRooms)
	}
	return nil
}

// Join seats a guest in a waiting room. A guest who has a seat there already gets it again.
func (h *Hub) Join(ctx context.Context, code, guest string) (seat rules.Seat, err error) {
	return h.join(ctx, code, guest, nil)
}

// join replaces the room's settings, unless those given are nil.
func (h *Hub) join(ctx context.Context, code, guest string, settings *Settings) (seat rules.Seat, err error) {
	var players [2]string
	var joining bool
	err = h.update(ctx, code, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		seat, players = room.SeatOf(guest), room.Players
		e, err := room.DecideJoin(guest, settings, now)
		if e != nil {
			joining, err = true, h.checkOpenRooms(guest)
		}
		return e, err
	})
	if joining && err == nil {
		h.withdrawChallenges(ctx, players)
	}
	return seat, err
}

// Look returns a room as it is now.
func (h *Hub) Look(ctx context.Context, code string) (snapshot *Snapshot, err error) {
	err = h.withRoom(ctx, code, func(r *live.Room) error {
		r.Refresh(ctx)
		snapshot = r.Latest()
		return nil
	})
	return snapshot, err
}

// LastOf follows a room to the one that its players and spectators have moved on to, as far as it can.
func (h *Hub) LastOf(ctx context.Context, room *Snapshot) *Snapshot {
	const mostSteps = 200
	for i := 0; i < mostSteps && room.Next() != ""; i++ {
		next, err := h.Look(ctx, room.Next())
		if err != nil {
			break
		}
		room = next
	}
	return room
}

// Watch connects a guest, or nobody in particular if guest is empty, to a room. The hub calls
// changed whenever there is a newer snapshot; it must return at once and not call the hub.
func (h *Hub) Watch(ctx context.Context, code, guest string, changed func()) (*Watch, error) {
	code, err := parseCode(code)
	if err != nil {
		return nil, err
	}
	return h.rooms.Watch(ctx, code, guest, changed)
}

// Observe is Watch for a part of the server, which does not count as a spectator.
func (h *Hub) Observe(ctx context.Context, code string, changed func()) (*Watch, error) {
	code, err := parseCode(code)
	if err != nil {
		return nil, err
	}
	return h.rooms.Observe(ctx, code, changed)
}

// withRoom takes a code as a person typed it.
func (h *Hub) withRoom(ctx context.Context, typed string, use func(*live.Room) error) error {
	code, err := parseCode(typed)
	if err != nil {
		return err
	}
	return h.rooms.With(ctx, code, use)
}

func (h *Hub) update(ctx context.Context, typed string, decide fold.Decision) error {
	return h.withRoom(ctx, typed, func(r *live.Room) error { return r.Update(ctx, decide) })
}

// NewCode draws a room code. It may be taken.
func NewCode() string { return joincode.New() }

// parseCode returns the canonical form of a code.
func parseCode(typed string) (string, error) {
	if code, ok := joincode.Parse(typed); ok {
		return code, nil
	}
	return "", rules.Refuse(RefusalNoRoom)
}
