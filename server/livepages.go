package server

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

// redrawPause is the least time between updates of a page, however fast things change.
const redrawPause = 250 * time.Millisecond

// promptArrivals is how many new readers between two updates get a drawing of their own at once.
// The rest of a crowd shares the next update.
const promptArrivals = 4

// panel is one live region of a page that is not a room's.
type panel struct {
	// key is shared by the readers who see the same, and they share one drawing. It must name
	// everything that draw depends on, the language included.
	key  string
	draw func(context.Context) (*web.Frame, error)
}

// livePages keeps a group of pages current. After any change it draws their panels again, and
// sends only what differs, so nobody need say which panel a change touches.
type livePages struct {
	log   *slog.Logger
	stale chan struct{}
	// refresh, unless 0, is how long the pages go without an update while anyone reads them.
	refresh time.Duration

	mu       sync.Mutex
	readers  map[*pageReader]struct{}
	pictures map[string]*picture // by key; emptied by every change
	sources  map[string]any      // what several pictures are drawn from; emptied with them
	arrivals int                 // since the last update
}

func newLivePages(log *slog.Logger, refresh time.Duration) *livePages {
	return &livePages{
		log: log, stale: make(chan struct{}, 1), refresh: refresh,
		readers: map[*pageReader]struct{}{}, pictures: map[string]*picture{}, sources: map[string]any{},
	}
}

// changed says that any panel may now look different. It never blocks.
func (l *livePages) changed() {
	select {
	case l.stale <- struct{}{}:
	default:
	}
}

// follow takes whatever arrives for a change, until ctx ends.
func follow[T any](ctx context.Context, l *livePages, changes <-chan T) {
	for {
		select {
		case <-changes:
			l.changed()
		case <-ctx.Done():
			return
		}
	}
}

// run passes changes on until ctx ends, and calls first before each.
func (l *livePages) run(ctx context.Context, first func(context.Context)) {
	var due <-chan time.Time
	for {
		select {
		case <-l.stale:
		case <-due:
		case <-ctx.Done():
			return
		}
		if err := contain(func() error { first(ctx); return nil }); err != nil {
			l.log.Error("cannot prepare the live pages", "error", err)
		}
		due = nil
		if read := l.update(); read && l.refresh > 0 {
			due = time.After(l.refresh)
		}
		select {
		case <-time.After(redrawPause):
		case <-ctx.Done():
		}
	}
}

// update has every reader fetch new pictures, and reports whether there is any reader.
func (l *livePages) update() (read bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.pictures)
	clear(l.sources)
	l.arrivals = 0
	for reader := range l.readers {
		reader.early.Store(false)
		reader.wake()
	}
	return len(l.readers) > 0
}

// admit adds a reader. What is kept may be older than the page that they have just loaded, and would
// take it back in time, so either it goes now or they wait for the update at which it does.
func (l *livePages) admit(reader *pageReader) {
	if len(reader.panels) == 0 {
		return
	}
	defer l.changed()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.readers[reader] = struct{}{}
	if l.arrivals++; l.arrivals > promptArrivals {
		reader.early.Store(true)
		return
	}
	clear(l.sources)
	for _, p := range reader.panels {
		delete(l.pictures, p.key)
	}
}

// serveLive answers a page's socket with its panels. A guest, unless empty, counts as here meanwhile.
func (s *server) serveLive(w http.ResponseWriter, r *http.Request, group *livePages, guest string, panels ...panel) error {
	return s.accept(w, r, func(wake func()) (feed, error) {
		reader := &pageReader{crowd: s.crowd, group: group, panels: panels, sent: make([]*picture, len(panels)), wake: wake}
		reader.caller, reader.tab = caller{calls: &s.calls, guest: guest, lang: languageOf(r)}, s.crowd.enter(guest, nil, wake)
		group.admit(reader)
		return reader, nil
	})
}

func (l *livePages) picture(p panel) (*picture, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pictures[p.key] == nil {
		frame, err := p.draw(context.Background())
		if err != nil {
			return nil, err
		}
		l.pictures[p.key] = newPicture(frame)
	}
	return l.pictures[p.key], nil
}

// shared reads something once for all the panels that are drawn from it. Only a panel's draw may
// call it, since that holds the group's lock.
func shared[T any](l *livePages, key string, read func() (T, error)) (T, error) {
	if source, ok := l.sources[key].(T); ok {
		return source, nil
	}
	source, err := read()
	if err == nil {
		l.sources[key] = source
	}
	return source, err
}

// pageReader connects one socket to its panels.
type pageReader struct {
	group  *livePages
	panels []panel
	sent   []*picture
	wake   func()
	crowd  *crowd
	tab    *tab
	caller caller
	// early is set while the kept pictures may be older than the reader's page.
	early atomic.Bool
}

func (r *pageReader) news() (messages [][]byte, err error) {
	if r.tab.dismissed.Load() {
		return nil, rules.Refuse("signed-out")
	}
	if r.early.Load() {
		return nil, nil
	}
	if len(r.panels) == 0 && r.caller.sent == nil {
		messages = [][]byte{pongMessage} // a page takes its first panel, or else this, as proof of the link
	}
	err = contain(func() error {
		for i, p := range r.panels {
			next, err := r.group.picture(p)
			if err != nil {
				return err
			}
			messages, r.sent[i] = append(messages, next.since(r.sent[i])...), next
		}
		return nil
	})
	if err != nil {
		r.group.log.Error("cannot draw a page", "error", err)
	}
	return append(messages, r.caller.news()...), err
}

// receive takes any message for a ping, since these pages act through forms.
func (*pageReader) receive([]byte, bool, time.Duration, *allowance) ([][]byte, error) {
	return [][]byte{pongMessage}, nil
}

func (r *pageReader) close() {
	r.crowd.leave(r.tab)
	r.group.mu.Lock()
	defer r.group.mu.Unlock()
	delete(r.group.readers, r)
}
