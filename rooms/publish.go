package rooms

import "maps"

// show publishes the room as the journal now has it. It needs the writer's gate.
func (l *live) show() {
	for _, guest := range l.room.players {
		l.learnName(guest)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.next.room = l.room
	l.next.version++
	l.publish()
}

// learnName looks up a player who has no name here yet. A failure costs only the name, and only
// until the next entry.
func (l *live) learnName(guest string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, isBot := botLevel(guest); isBot || guest == "" || l.next.names[guest] != "" {
		return
	}
	l.setName(guest, "") // from here on a rename reaches this room, and outranks the lookup
	l.mu.Unlock()
	name := l.hub.nameOf(l.hub.life, guest)
	l.mu.Lock()
	if l.next.names[guest] == "" {
		l.setName(guest, name)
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
	if _, known := l.next.names[guest]; known {
		l.setName(guest, name)
	}
	if l.next.room.seatOf(guest).IsPlayer() {
		l.next.version++
		l.publish()
	}
}

// publish gives watchers a new snapshot, tells the lobby, and sets the timer. It needs mu.
func (l *live) publish() {
	before, snapshot := l.snapshot.Load(), new(l.next)
	snapshot.house = l.hub.house.Load()
	snapshot.goneSince, snapshot.spectators = l.presence.census(snapshot.room.players, l.hub.started)
	l.snapshot.Store(snapshot)
	for watch := range l.presence.watches {
		watch.changed()
	}
	// A room that has left memory has no timer with which to leave the lobby again.
	if !l.retired && (before == nil || before.inLobby() != snapshot.inLobby()) {
		l.hub.directory.put(snapshot.room.listing(), snapshot.attended(), l.presence.visited)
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
func (s *Snapshot) inLobby() lobbyLine {
	r := &s.room
	return lobbyLine{r.phase, r.players, [2]string{s.names[r.players[0]], s.names[r.players[1]]}, s.attended()}
}

type lobbyLine struct {
	phase          Phase
	players, names [2]string
	attended       bool
}
