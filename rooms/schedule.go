package rooms

import (
	"errors"
	"time"

	"github.com/parlour/parlour/rules"
)

// retryAfter is the pause before the hub tries again something that the store failed.
const retryAfter = time.Second

// schedule starts what is due now, and sets the timer for what is due next. It needs mu.
func (l *live) schedule() {
	if l.retired {
		return
	}
	due := l.next.room.due()
	if l.hub.uptime.stands() {
		due.timeout = 0 // resuming schedules the room anew
	}
	if due.bot != rules.Nobody && !l.thinking {
		l.thinking = true
		l.hub.spawn(func() { l.finish(&l.thinking, contain(l.think)) })
	}
	wait, pending := l.presence.nextChange(l.next.room.players)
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
	if !l.working && !l.retired && (due.roll || due.timeout != 0 && due.timeout <= l.hub.uptime.now() && !l.hub.uptime.stands()) {
		l.working = true
		l.hub.spawn(func() { l.finish(&l.working, contain(l.work)) })
	}
	if wait, pending := l.presence.nextChange(l.next.room.players); pending && wait <= 0 {
		l.publish()
	} else {
		l.schedule()
	}
}

// work appends the timeout or the moves of chance that are due. They race commands through the
// same append as any other entry.
func (l *live) work() error {
	// An append would wait out an election, and could then beat a move that had waited longer.
	if l.hub.cluster != nil && !l.snapshot.Load().room.due().roll {
		if err := l.hub.pulse(); err != nil {
			return err
		}
	}
	return l.settle(l.hub.life, func(now moment) (entry, error) {
		if timeout, late := l.room.timeout(now); late && l.hub.Ready() == nil {
			return timeout, nil
		}
		if l.room.due().roll {
			return l.room.decideMove(rules.Chance, l.room.match.state.Roll(unpredictable), now)
		}
		return entry{}, errSettled
	})
}

// finish ends a spell of background work, after a pause if it failed, and looks for more.
func (l *live) finish(busy *bool, err error) {
	if errors.Is(err, errPanic) {
		// It would only panic again, with the players left waiting.
		l.hub.logFault("calling off a match whose game is at fault", l.code, err)
		err = l.callOff()
	}
	if err != nil && l.hub.life.Err() == nil {
		l.hub.logFault("cannot do what is due in a room", l.code, err)
		l.hub.pause(retryAfter)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	*busy = false
	l.schedule()
}

func (l *live) callOff() error {
	return l.settle(l.hub.life, func(now moment) (entry, error) {
		if l.room.phase != Playing {
			return entry{}, errSettled
		}
		return now.ending(rules.Nobody, rules.Nobody, ReasonCalledOff), nil
	})
}
