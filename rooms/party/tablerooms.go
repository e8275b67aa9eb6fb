package party

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

// Everything in this file needs the party's lock.

// roomLink is how a table hears from its room. During its round it holds a watch. Afterwards it
// only listens to the room's journal for a correction, which lets the room leave memory.
type roomLink struct {
	watch         *rooms.Watch
	seen          *rooms.Snapshot
	stopListening func()
	// unread is set while the room may have an entry that a listening table has not seen.
	unread *atomic.Bool
}

// opened reports whether the table's code is known to lead to its room.
func (t *table) opened() bool { return t.room.watch != nil || t.roomOutcome != nil }

func (f *roomLink) close() {
	if f.watch != nil {
		f.watch.Close()
	}
	if f.stopListening != nil {
		f.stopListening()
	}
	*f = roomLink{}
}

func (p *Party) closeLinks() {
	for _, t := range p.tournaments {
		for _, table := range t.tables {
			table.room.close()
		}
	}
}

// followRooms opens the rooms that this round has codes for, and records their outcomes.
func (p *Party) followRooms(t *tournament) error {
	for _, table := range t.current() {
		if table.code != "" && table.result == nil && table.room.watch == nil {
			if err := p.openRoom(t, table); err != nil {
				return err
			}
		}
		if watch := table.room.watch; watch != nil && !watch.Dismissed() {
			if err := p.readSnapshot(t, table, watch.Latest()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Party) openRoom(t *tournament, table *table) error {
	// While most codes are free, a few draws are plenty.
	for range 20 {
		switch err := rooms.Contain(func() error { return p.arrange(t, table) }); {
		case err == nil:
			p.changed.Raise()
			return nil
		case rules.CodeOf(err) != "" || errors.Is(err, task.ErrPanic):
			p.log.Error("a table's room cannot be opened", "tournament", t.id, "room", table.code, "error", err)
			return p.commit(t.id, entry{Kind: ended, Table: table.number, Outcome: calledOff()})
		case !errors.Is(err, rooms.ErrConflict):
			return fmt.Errorf("opening room %s: %w", table.code, err)
		}
		if err := p.commit(t.id, seating(table)); err != nil {
			return err
		}
	}
	return errors.New("finding a free room code")
}

// arrange opens a table's room, unless that has been done, and watches it.
func (p *Party) arrange(t *tournament, table *table) error {
	game := t.plan.game(table.game)
	settings := rooms.Settings{Game: game.Name, Options: game.Options, Clock: t.plan.Clock, Listed: true, Event: t.id}
	if t.isArena() {
		settings.FirstMove = t.plan.Countdown
	}
	err := p.hub.Arrange(p.tasks.Context(), rooms.Arrangement{
		Code: table.code, Players: [2]string{t.guestOf(table.seats[0]), t.guestOf(table.seats[1])}, Settings: settings,
	})
	if err == nil {
		table.room.watch, err = p.hub.Observe(p.tasks.Context(), table.code, p.wake.Raise)
	}
	return err
}

// readSnapshot takes a snapshot only as a hint, since it may be older than what the table has heard.
func (p *Party) readSnapshot(t *tournament, table *table, snapshot *rooms.Snapshot) error {
	if snapshot == table.room.seen {
		return nil
	}
	if table.isNews(snapshot.Result()) {
		if err := p.readResult(t, table); err != nil {
			return err
		}
	}
	table.room.seen = snapshot
	return nil
}

func (t *table) isNews(result *rooms.Result) bool {
	return result != nil && (t.roomOutcome == nil || *t.roomOutcome != result.Outcome)
}

// readResult stores what a room's result means for its table, unless that has been done.
func (p *Party) readResult(t *tournament, table *table) error {
	result, err := p.hub.ResultOf(p.tasks.Context(), table.code)
	switch {
	case rules.CodeOf(err) != "": // a room that is gone or damaged leaves the table as it is
		return nil
	case err != nil || !table.isNews(result):
		return err
	}
	outcome := tableOutcome(table, result)
	if !t.canTake(table, outcome) {
		return p.restoreRoom(table)
	}
	if t.over() {
		p.recheck.Store(true) // no round will end to take the watch away
	}
	return p.commit(t.id, entry{Kind: ended, Table: table.number, Outcome: &outcome, RoomOutcome: &result.Outcome})
}

// tableOutcome is the room's, except that a first move which never came is a forfeit.
func tableOutcome(table *table, result *rooms.Result) rules.Outcome {
	if result.NoShow == (rules.Seats{}) {
		return result.Outcome
	}
	return *forfeit(table, [2]bool{!result.NoShow[0], !result.NoShow[1]}, ReasonNoShow).Outcome
}

// readCorrections brings the tables that hold no watch into line with their rooms. A step reads the
// rooms of one tournament, the newest first, so that neither a start nor the lobby waits for them all.
func (p *Party) readCorrections() error {
	if !p.recheck.Swap(false) {
		return nil
	}
	for _, t := range slices.Backward(p.tournaments) {
		// Listening begins before the read, so no correction falls between the two.
		unread := slices.DeleteFunc(slices.Clone(t.tables), func(table *table) bool {
			return !p.listen(t, table) || !table.room.unread.Load()
		})
		if len(unread) == 0 {
			continue
		}
		p.recheck.Store(true)
		for _, table := range unread {
			table.room.unread.Store(false)
			if err := p.readResult(t, table); err != nil {
				table.room.unread.Store(true)
				return err
			}
		}
		p.wake.Raise() // for the other tournaments, and a replay may be due
		return nil
	}
	return nil
}

// listen swaps the watch of a table whose round is over for a listener, and reports whether it has one.
func (p *Party) listen(t *tournament, table *table) bool {
	inPlay := table.room.watch != nil && t.phase == Running && slices.Contains(t.current(), table)
	if table.roomOutcome != nil && !inPlay && table.room.stopListening == nil {
		table.room.close()
		unread := new(atomic.Bool)
		unread.Store(true)
		table.room.unread = unread
		table.room.stopListening = p.store.Follow(table.code, func(rooms.Position) {
			unread.Store(true)
			p.recheck.Store(true)
			p.wake.Raise()
		})
	}
	return table.room.stopListening != nil
}
