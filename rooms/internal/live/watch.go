package live

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// Watch is one connection to a room. While it is open, its guest is present there.
type Watch struct {
	room    *Room
	guest   string
	changed func()
	closing sync.Once
	// index is its place among the publisher's watches, under the publisher's lock.
	index int
	// observer marks a part of the server, which is not counted as present.
	observer  bool
	dismissal atomic.Pointer[rules.Refusal]
}

// Watch connects a guest, or nobody in particular if guest is empty, to a room that exists.
func (s *Set) Watch(ctx context.Context, code, guest string, changed func()) (*Watch, error) {
	return s.connect(ctx, code, &Watch{guest: guest, changed: changed})
}

// Observe is Watch for a part of the server.
func (s *Set) Observe(ctx context.Context, code string, changed func()) (*Watch, error) {
	return s.connect(ctx, code, &Watch{observer: true, changed: changed})
}

func (s *Set) connect(ctx context.Context, code string, w *Watch) (_ *Watch, err error) {
	if w.room, err = s.acquireExisting(ctx, code); err != nil {
		return nil, err
	}
	w.room.Refresh(ctx)
	w.room.publisher.add(w)
	return w, nil
}

// Code returns the room's code in its canonical form.
func (w *Watch) Code() string { return w.room.code }

// Latest returns the newest snapshot. A slow reader skips the ones in between.
func (w *Watch) Latest() *Snapshot { return w.room.Latest() }

// Do carries out a command of the watch's guest, at most once however often it is sent. When it
// returns nil the command is on disk, Latest shows its effect, and answer is what the game replied.
func (w *Watch) Do(ctx context.Context, c fold.Command) (answer string, err error) {
	if reason := w.dismissal.Load(); reason != nil {
		return "", reason
	}
	return w.room.do(ctx, w.guest, c)
}

// Own is what concerns one spectator alone.
type Own struct {
	fold.Picks
	// Place is theirs in the queue, from 1, or 0.
	Place int
	// Judged says that the match is over and that they made a pick in it. Points is what that earned.
	Judged bool
	Points int
}

// Own returns what the watch's guest has done as a spectator of a snapshot's match.
func (w *Watch) Own(s *Snapshot) Own {
	own := Own{Picks: fold.Picks{Winner: rules.Nobody}, Place: slices.Index(s.room.Queue(), w.guest) + 1}
	if audience := w.room.audience.Load(); audience != nil && audience.book.Load() != nil {
		own.Picks = audience.book.Load().Picks(s.Matches(), w.guest)
	}
	if s.isJudged() {
		own.Points, own.Judged = s.audience.points[w.guest]
	}
	return own
}

// Dismissed reports whether the guest has been signed out, or the room deleted or found unreadable.
// Whoever holds the watch must then show nothing more from it, and close it. The hub calls
// changed when that happens.
func (w *Watch) Dismissed() bool { return w.dismissal.Load() != nil }

// Close ends the connection. The hub does not call changed after Close returns.
func (w *Watch) Close() {
	w.closing.Do(func() {
		w.room.publisher.remove(w)
		w.room.set.release(w.room)
	})
}
