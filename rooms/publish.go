package rooms

import (
	"context"
	"maps"
	"time"

	"github.com/parlour/parlour/rules"
)

// retryAfter is the pause before the hub tries again something that the store failed.
const retryAfter = time.Second

// show publishes the room as the journal now has it. It needs the writer's gate.
func (l *live) show(ctx context.Context) {
	l.learnNames(ctx)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.next.room = l.room
	l.next.version++
	l.publish()
}

// learnNames looks up the players who have no name here yet. A failure costs only the name, and
// only until the next entry.
func (l *live) learnNames(ctx context.Context) {
	for _, id := range l.room.players {
		if shown := l.snapshot.Load(); id == "" || shown != nil && shown.names[id] != "" {
			continue
		}
		if name := l.hub.nameOf(ctx, id); name != "" {
			l.mu.Lock()
			l.setName(id, name)
			l.mu.Unlock()
		}
	}
}

// setName needs mu. It copies the map, which snapshots share.
func (l *live) setName(guest, name string) {
	names := map[string]string{}
	maps.Copy(names, l.next.names)
	names[guest] = name
	l.next.names = names
}

func (l *live) rename(guest, name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next.room.seatOf(guest).IsPlayer() {
		l.setName(guest, name)
		l.next.version++
		l.publish()
	}
}

// publish gives watchers a new snapshot, tells the lobby, and sets the timer. It needs mu.
func (l *live) publish() {
	before, snapshot := l.snapshot.Load(), new(l.next)
	snapshot.goneSince, snapshot.spectators = l.presence.census(snapshot.room.players, l.hub.started)
	l.snapshot.Store(snapshot)
	for watch := range l.presence.watches {
		watch.changed()
	}
	if before == nil || before.inLobby() != snapshot.inLobby() {
		l.hub.directory.put(snapshot.room.listing(), snapshot.attended())
	}
	l.schedule()
}

// attended reports whether any person with a seat is, or may be, in the room.
func (s *Snapshot) attended() bool {
	for seat, guest := range s.room.players {
		if _, isBot := botLevel(guest); guest != "" && !isBot && s.goneSince[seat].IsZero() {
			return true
		}
	}
	return false
}

// inLobby sums up what the lobby shows of a room, to tell when that changes.
func (s *Snapshot) inLobby() any {
	r := &s.room
	return [...]any{r.phase, r.players, s.names[r.players[0]], s.names[r.players[1]], s.attended()}
}

// schedule starts what is due now, and sets the timer for what is due next. It needs mu.
func (l *live) schedule() {
	if l.retired {
		return
	}
	due := l.next.room.due()
	if due.bot != rules.Nobody && !l.thinking {
		l.thinking = true
		go l.hub.spawn(l.think)
	}
	wait, pending := l.presence.nextChange(l.next.room.players, l.hub.started)
	if !l.working && (due.roll || due.timeout != 0) {
		untilDue := due.timeout - l.hub.uptime.now()
		if due.roll {
			untilDue = 0
		}
		if !pending || untilDue < wait {
			wait, pending = untilDue, true
		}
	}
	switch {
	case pending && l.timer == nil:
		l.timer = time.AfterFunc(wait, l.ring)
	case pending:
		l.timer.Reset(wait)
	case l.timer != nil:
		l.timer.Stop()
	}
}

// ring is the timer's call: presence has changed, or something is due, or both.
func (l *live) ring() {
	l.mu.Lock()
	defer l.mu.Unlock()
	due := l.next.room.due()
	if !l.working && !l.retired && (due.roll || due.timeout != 0 && due.timeout <= l.hub.uptime.now()) {
		l.working = true
		go l.hub.spawn(l.work)
	}
	if wait, pending := l.presence.nextChange(l.next.room.players, l.hub.started); pending && wait <= 0 {
		l.publish()
	} else {
		l.schedule()
	}
}

// work appends the timeout or the moves of chance that are due. They race commands through the
// same append as any other entry.
func (l *live) work() {
	err := l.settle(l.hub.life, func(now moment) (entry, error) {
		if timeout, late := l.room.timeout(now); late {
			return timeout, nil
		}
		if l.room.due().roll {
			return l.room.decideMove(rules.Chance, l.room.match.state.Roll(unpredictable), now)
		}
		return entry{}, errSettled
	})
	l.finish(&l.working, err)
}

// finish ends a spell of background work, after a pause if it failed, and looks for more.
func (l *live) finish(busy *bool, err error) {
	if err != nil && l.hub.life.Err() == nil {
		l.hub.log.Error("cannot do what is due in a room", "room", l.code, "error", err)
		l.hub.pause(retryAfter)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	*busy = false
	l.schedule()
}

func (l *live) moment() moment {
	now := moment{wall: time.Now(), uptime: l.hub.uptime.now()}
	l.mu.Lock()
	defer l.mu.Unlock()
	for seat, guest := range l.room.players {
		if since := l.presence.goneSince(guest, l.hub.started); !since.IsZero() {
			now.absent[seat] = now.wall.Sub(since)
		}
	}
	return now
}
