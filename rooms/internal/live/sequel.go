package live

import (
	"context"
	"errors"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// handoverDelay is how long the players have to read their result, and to object, before the table
// passes to the next in the queue. It is not journalled, and starts afresh after a restart.
const handoverDelay = 12 * time.Second

// openSequel opens the room that follows this one, and then tells this one's watches of it.
func (r *Room) openSequel(ctx context.Context, sequel *fold.Sequel) error {
	err := r.set.OpenRoom(ctx, sequel.Code, sequel.Players, func(next *Room) error {
		return next.Update(ctx, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) { return room.DecideSequel(sequel, now) })
	})
	// A room that was deleted, or cannot be read, keeps its code.
	taken := errors.Is(err, fold.ErrCodeTaken) || rules.CodeOf(err) != "" && rules.CodeOf(err) != fold.RefusalNoGuest
	if err != nil && !taken {
		return err
	}
	return r.Update(ctx, func(room *fold.Room, now fold.Moment) (*fold.Entry, error) {
		return room.DecideMovedOn(sequel, taken, now)
	})
}

// timeHandover starts or stops the countdown to the next challenger. It needs mu.
func (p *publisher) timeHandover() {
	room := p.draft.room
	switch due := len(room.Queue()) > 0 && !p.draft.house.Paused && room.HandoverDue(momentOf(p.draft.clock, p.draft.people)); {
	case !due:
		p.draft.handoverAt = time.Time{}
	case p.draft.handoverAt.IsZero():
		p.draft.handoverAt = time.Now().Add(handoverDelay)
	}
}
