package presence

import "sync"

// arrivals is who has been to their room since its match began, and so is not summoned to it. It is
// one node's, and is lost at a restart, which costs a guest one more summons at most.
type arrivals struct {
	mu       sync.Mutex
	visits   map[string]map[string]int // by room and guest
	entering map[string]int            // by guest, their calls of [Tracker.Enter] that are under way
}

// Enter runs what takes a guest to a room by their own choice, so that their other pages are not
// summoned to it while this one is on its way. enter returns the room's own code, not the one that was typed.
func (t *Tracker) Enter(guest string, enter func() (code string, err error)) (code string, err error) {
	t.arrivals.countEntering(guest, 1)
	defer t.local.touch(guest) // for any other summons that was held back
	defer t.arrivals.countEntering(guest, -1)
	if code, err = enter(); err == nil {
		t.arrivals.add(guest, code)
	}
	return code, err
}

func (a *arrivals) countEntering(guest string, change int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.entering[guest] += change; a.entering[guest] == 0 {
		delete(a.entering, guest)
	}
}

func (a *arrivals) add(guest, code string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.visits[code] == nil {
		a.visits[code] = map[string]int{}
	}
	a.visits[code][guest]++
}

func (a *arrivals) count(guest, code string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.visits[code][guest]
}

func (a *arrivals) has(guest, code string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.entering[guest] > 0 || a.visits[code][guest] > 0
}

func (a *arrivals) forget(code string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.visits, code)
}

func (a *arrivals) forgetAll() {
	a.mu.Lock()
	defer a.mu.Unlock()
	clear(a.visits)
}
