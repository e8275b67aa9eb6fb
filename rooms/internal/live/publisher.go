package live

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rules"
)

// publisher makes a snapshot of each change to a room, and tells the watches, the lobby and the scheduler.
type publisher struct {
	room   *Room
	latest atomic.Pointer[Snapshot] // nil until the room is loaded and exists

	mu      sync.Mutex
	draft   Snapshot // what the next snapshot will be
	chatEnd storage.Position
	// watches is a list, since waking a crowd in the order of its arrival reads memory in order too.
	watches []*Watch
	stopped bool
}

// setState shows the room after an entry. The writer calls it, one call at a time.
func (p *publisher) setState(state *fold.Room) {
	before := p.latest.Load()
	samePeople := before != nil && before.room.Players == state.Players
	for seat, guest := range state.Players {
		if fold.IsPerson(guest) && (!samePeople || before.seated[seat] == "") {
			p.lookUpName(guest)
			samePeople = false
		}
	}
	if rival := state.Settings.Rival; rival != "" && state.Matches() == 0 {
		p.lookUpName(rival)
	}
	if before == nil || !slices.Equal(before.room.Queue(), state.Queue()) {
		samePeople = false
		for _, guest := range state.Queue() {
			p.lookUpName(guest)
		}
	}
	p.mu.Lock()
	p.draft.room, p.draft.commentary = state, &commentary{}
	p.draft.version++
	if !samePeople {
		p.countPeople()
	}
	p.publish()
	p.mu.Unlock()
	if s := p.room.audience.Load(); s != nil && state.Phase == fold.Finished && s.book.Load() != nil {
		s.showIn(0)
	}
}

func (p *publisher) setAudience(shown *shownAudience) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draft.audience = shown
	p.publish()
}

// lookUpName reads the store outside mu. A failure costs only the name, and only until the next entry.
func (p *publisher) lookUpName(guest string) {
	p.mu.Lock()
	known := p.draft.names[guest] != ""
	if !known {
		p.setName(guest, "") // from here on a rename reaches this room, and outranks the lookup
	}
	p.mu.Unlock()
	if known {
		return
	}
	name := p.room.set.Guests.Name(p.room.set.Tasks.Context(), guest)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.draft.names[guest] == "" {
		p.setName(guest, name)
	}
}

func (p *publisher) rename(guest, name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, known := p.draft.names[guest]; known {
		p.setName(guest, name)
	}
	if room := p.draft.room; room != nil && (room.SeatOf(guest).IsPlayer() || room.Settings.Rival == guest || slices.Contains(room.Queue(), guest)) {
		p.republish()
	}
}

func (p *publisher) setChat(lines chat.Lines, end storage.Position) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draft.chat, p.chatEnd = lines, end
	if p.draft.room != nil {
		p.countPeople()
		p.publish()
	}
}

// showAgain publishes a new version after a change outside the room, if it is one that is chosen.
func (p *publisher) showAgain(chosen func(*Snapshot) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.draft.room != nil && chosen(&p.draft) {
		p.republish()
	}
}

// PresenceChanged implements [presence.Room].
func (p *publisher) PresenceChanged() {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.draft.people
	if p.countPeople(); p.draft.people != before {
		p.publish()
	}
}

// ChatChanged implements [presence.Room]. If reading fails, the next line brings what was missed.
func (p *publisher) ChatChanged() {
	r := p.room
	r.set.Tasks.Go(func() {
		if err := r.chat.Load(r.set.Tasks.Context()); err != nil {
			r.logFault("cannot follow a room's chat", err)
		}
	})
}

// answerRollCall repeats what the other nodes, and this node's directory, should know of the room.
func (p *publisher) answerRollCall(asking bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped && p.draft.room != nil {
		p.tellLobby()
		p.room.presence.Report(asking)
	}
}

func (p *publisher) add(w *Watch) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w.index, p.watches = len(p.watches), append(p.watches, w)
	if p.stopped { // it was dropped since it was acquired
		w.dismissal.Store(rules.Refuse(fold.RefusalNoRoom))
	}
	if w.observer {
		return
	}
	p.room.presence.Connect(w.guest)
	if seat := p.draft.room.SeatOf(w.guest); seat.IsPlayer() && !p.draft.people.GoneSince[seat].IsZero() {
		p.countPeople() // at once, so that a player never sees themselves gone
		p.publish()
	}
}

func (p *publisher) remove(w *Watch) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.watches) - 1
	p.watches[w.index], p.watches[last].index = p.watches[last], w.index
	p.watches = slices.Delete(p.watches, last, last+1)
	if !w.observer {
		p.room.presence.Disconnect(w.guest)
	}
}

func (p *publisher) signOut(guest string) {
	p.dismiss(rules.Refuse("signed-out"), func(w *Watch) bool { return w.guest == guest })
}

func (p *publisher) dismiss(reason *rules.Refusal, chosen func(*Watch) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.watches {
		if chosen(w) {
			w.dismissal.Store(reason)
			w.changed()
		}
	}
}

func (p *publisher) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
}

func (p *publisher) isStopped() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stopped
}

// The methods below need mu.

// setName copies the map, which snapshots share.
func (p *publisher) setName(guest, name string) {
	names := map[string]string{}
	maps.Copy(names, p.draft.names)
	names[guest] = name
	p.draft.names = names
}

// countPeople notes who sits where and who is present.
func (p *publisher) countPeople() {
	players := p.draft.room.Players
	p.draft.house = p.room.set.House.Get()
	p.draft.seated = [2]string{p.draft.nameOf(players[0]), p.draft.nameOf(players[1])}
	p.draft.people = p.room.presence.Count(players, p.draft.room.Queue(), p.chatEnd)
}

func (p *publisher) republish() {
	p.draft.version++
	p.countPeople()
	p.publish()
}

func (p *publisher) publish() {
	set := p.room.set
	p.draft.clock, p.draft.house, p.draft.faces = set.Clock, set.House.Get(), set.Faces
	p.timeHandover()
	before, snapshot := p.latest.Load(), new(p.draft)
	p.latest.Store(snapshot)
	for _, w := range p.watches {
		w.changed()
	}
	// A room that has left memory has no timer with which to leave the lobby again.
	if !p.stopped && (before == nil || before.lobbyLine() != snapshot.lobbyLine()) {
		p.tellLobby()
	}
	p.room.scheduler.update()
}

func (p *publisher) tellLobby() {
	news := cluster.RoomNews{Listing: p.draft.room.Listing(), Attended: p.draft.attended(), Visited: p.room.presence.Visited()}
	p.room.set.Directory.Put(news.Listing, news.Attended, news.Visited)
	p.room.set.Nodes.Send(cluster.News{Room: &news})
}
