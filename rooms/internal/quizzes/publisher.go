package quizzes

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms/internal/quizfold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/quiz"
)

// publisher is the part of a quiz that shows it. What is not atomic is under the quiz's lock.
type publisher struct {
	latest  atomic.Pointer[snapshot]
	summary atomic.Pointer[quiz.Summary]
	// outdated is set by a change outside the journals, such as a name, and progressed by any guess.
	outdated, progressed atomic.Bool
	// unshown says that the watches have not been woken for the latest state, and urgent that this cannot wait.
	unshown, urgent bool
	batched         time.Time
	leaderGone      bool
}

// snapshot is a quiz's own state at one instant. Its overview and its race are made when first asked for.
type snapshot struct {
	state    *quizfold.Quiz
	position storage.Position
	players  []*player
	overview func() *quizfold.Overview
	race     func() *quiz.Race
}

// playerAt returns nil for an index that has no player in memory.
func (s *snapshot) playerAt(index int) *player {
	if index < 0 || index >= len(s.players) {
		return nil
	}
	return s.players[index]
}

// storeSnapshot makes the state visible to guesses and to views, and wakes nobody. It needs mu.
func (q *liveQuiz) storeSnapshot(position storage.Position) {
	state, now, names := q.state, q.moment(), q.service.Name
	next := &snapshot{state: state, position: position, players: q.players, race: q.lazyRace()}
	next.overview = sync.OnceValue(func() *quizfold.Overview {
		overview := state.Overview(q.code, names, now)
		overview.Gentle = q.service.House.Get().Gentle
		return overview
	})
	q.latest.Store(next)
	q.unshown, q.leaderGone = true, now.LeaderGone
	q.wake.Raise() // something may have fallen due
}

func (q *liveQuiz) lazyRace() func() *quiz.Race {
	state, now := q.state, q.moment()
	return sync.OnceValue(func() *quiz.Race { return state.Race(q.service.Name, now) })
}

// batchTime is the least time between two showings of arrivals or progress. It grows with the
// number of players, as the work of each showing does.
func batchTime(players int) time.Duration { return tick + time.Duration(players)*time.Millisecond/2 }

// publish wakes the watches whose view has changed: at once for a new phase, and in batches for
// arrivals, names and progress. It needs mu.
func (q *liveQuiz) publish() {
	latest := q.latest.Load()
	// After a read that failed, the state may be ahead of the guesses that it counts.
	if latest == nil || latest.state != q.state || q.stopped.Load() {
		return
	}
	if q.urgent && !latest.state.IsClosed() || time.Since(q.batched) >= batchTime(len(latest.players)) {
		q.showBatch(latest)
	}
	q.showSummary()
}

func (q *liveQuiz) showBatch(latest *snapshot) {
	if q.outdated.Swap(false) || q.leaderGone != q.presence.isLongGone(latest.state.Leader) {
		q.storeSnapshot(latest.position)
	}
	switch {
	case q.unshown && !latest.state.IsClosed():
		q.unshown, q.urgent, q.batched = false, false, time.Now()
		q.watches.wakeAll(func(*Watch) bool { return true })
	case q.progressed.Swap(false) && latest.state.Phase == quiz.Guessing:
		next := *q.latest.Load()
		next.race = q.lazyRace()
		q.latest.Store(&next)
		q.batched = time.Now()
		q.watches.wakeAll(func(w *Watch) bool { return !q.isGuessing(&next, w.guest) })
	}
}

func (q *liveQuiz) isGuessing(s *snapshot, guest string) bool {
	p := s.playerAt(q.indexOf(guest))
	return p != nil && s.state.RoleOf(p.index) == quiz.GuesserRole && p.attempt(s.state).ToAct()
}

func (q *liveQuiz) showSummary() {
	after := q.latest.Load().state.Summary(q.code, q.service.Name)
	after.Attended = q.presence.anyHere(q.takesPart)
	var before quiz.Summary
	if shown := q.summary.Swap(&after); shown != nil {
		before = *shown
	} else if after.Phase == quiz.Finished {
		return // it has only been loaded to be looked at
	}
	if before != after {
		q.service.Changed(before, after)
	}
}

func (q *liveQuiz) takesPart(guest string) bool {
	return guest == q.latest.Load().state.Leader || q.hasJoined(guest)
}

// view takes no lock.
func (q *liveQuiz) view(guest string) quiz.View {
	latest, index, clock := q.latest.Load(), q.indexOf(guest), q.service.Clock
	if index >= len(latest.state.Players) { // they are joining at this moment
		index = -1
	}
	view := latest.state.View(latest.overview(), guest, index, clock.Now(), func() *quizfold.Attempt {
		return latest.players[index].attempt(latest.state)
	})
	view.Race, view.Stopped = latest.race(), view.Stopped || clock.Stopped()
	return view
}
