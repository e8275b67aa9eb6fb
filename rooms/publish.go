package rooms

import "maps"

// show publishes the room as the journal now has it. It needs the writer's gate.
func (l *live) show() {
	before := l.snapshot.Load()
	samePeople := before != nil && before.room.players == l.room.players
	for seat, guest := range l.room.players {
		if !samePeople || before.seated[seat] == "" {
			l.learnName(guest)
			samePeople = samePeople && (guest == "" || IsBot(guest))
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.next.room = l.room
	l.next.version++
	if !samePeople {
		l.survey()
	}
	l.broadcast()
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

// publish shows a change in the people of the room, or in anything else. It needs mu.
func (l *live) publish() {
	l.survey()
	l.broadcast()
}

// survey notes who sits where and who is present. It needs mu.
func (l *live) survey() {
	players := l.next.room.players
	l.next.seated = [2]string{l.next.names[players[0]], l.next.names[players[1]]}
	l.next.goneSince, l.next.spectators = l.presence.census(players)
}

// broadcast gives watchers a new snapshot, tells the lobby, and sets the timer. It needs mu.
func (l *live) broadcast() {
	before, snapshot := l.snapshot.Load(), new(l.next)
	snapshot.house = l.hub.house.Load()
	l.snapshot.Store(snapshot)
	for watch := range l.presence.watches {
		watch.changed()
	}
	// A room that has left memory has no timer with which to leave the lobby again.
	if !l.retired && (before == nil || before.inLobby() != snapshot.inLobby()) {
		l.tellLobby()
	}
	l.report(before == nil, before == nil)
	l.schedule()
}

// tellLobby needs mu, and a snapshot.
func (l *live) tellLobby() {
	snapshot := l.snapshot.Load()
	room := roomNews{snapshot.room.listing(), snapshot.attended(), l.presence.visited}
	l.hub.directory.put(room.Listing, room.Attended, room.Visited)
	l.hub.cluster.tell(news{Room: &room})
}

// republish shows the chosen rooms anew, after a change in the hub.
func (h *Hub) republish(chosen func(*Snapshot) bool) {
	for _, l := range h.residents() {
		l.mu.Lock()
		if snapshot := l.snapshot.Load(); snapshot != nil && chosen(snapshot) {
			l.next.version++
			l.publish()
		}
		l.mu.Unlock()
	}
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
	return lobbyLine{s.room.phase, s.room.players, s.seated, s.attended()}
}

type lobbyLine struct {
	phase          Phase
	players, names [2]string
	attended       bool
}
