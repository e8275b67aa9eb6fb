package stage

import "sync/atomic"

// Reader is one socket's place among [Pages]. It is for one goroutine at a time.
type Reader struct {
	group  *Pages
	panels []Panel
	sent   []*picture
	wake   func()
	// early is set while the kept pictures may be older than the reader's page.
	early atomic.Bool
}

// Join starts a zero reader, whom wake tells of each update, and must not block. What is kept may be
// older than the page that they have just loaded, and would take it back in time, so either it goes
// now or they wait for the update at which it does.
func (r *Reader) Join(group *Pages, panels []Panel, wake func()) {
	r.group, r.panels, r.sent, r.wake = group, panels, make([]*picture, len(panels)), wake
	if len(panels) == 0 {
		return
	}
	defer group.Changed()
	group.mu.Lock()
	defer group.mu.Unlock()
	group.readers[r] = struct{}{}
	if group.arrivals++; group.arrivals > promptArrivals {
		r.early.Store(true)
		return
	}
	clear(group.sources)
	for _, panel := range panels {
		delete(group.pictures, panel.Key)
	}
}

// Empty reports whether the reader has no panels, and so never any news.
func (r *Reader) Empty() bool { return len(r.panels) == 0 }

// Early reports whether the reader has yet to wait for its first update.
func (r *Reader) Early() bool { return r.early.Load() }

// News returns the patches that bring the reader up to date, and takes them as sent.
func (r *Reader) News() (messages [][]byte, err error) {
	if r.Early() {
		return nil, nil
	}
	for i, panel := range r.panels {
		next, err := r.group.picture(panel)
		if err != nil {
			return nil, err
		}
		messages, r.sent[i] = append(messages, next.since(r.sent[i])...), next
	}
	return messages, nil
}

// Leave ends the updates.
func (r *Reader) Leave() {
	r.group.mu.Lock()
	defer r.group.mu.Unlock()
	delete(r.group.readers, r)
}
