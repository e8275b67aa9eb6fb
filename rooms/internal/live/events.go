package live

import (
	"context"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// These methods bring an event from outside the rooms to those that are in memory.

// ShowHouse shows every room anew, after a change of the host's settings.
func (s *Set) ShowHouse() {
	for _, r := range s.all() {
		r.publisher.showAgain(func(*Snapshot) bool { return true })
	}
}

// ShowClocks shows the rooms with a countdown anew, after the uptime has stopped, started or jumped.
func (s *Set) ShowClocks() {
	for _, r := range s.all() {
		r.publisher.showAgain(func(s *Snapshot) bool {
			return s.room.Phase == fold.Playing && (!s.room.Settings.Clock.IsZero() || s.people.GoneSince != [2]time.Time{})
		})
	}
}

// ShowName shows a guest's new name or face wherever they have a seat, or a place in the queue.
func (s *Set) ShowName(guest, name string) {
	for _, r := range s.candidateRooms(guest) {
		r.publisher.rename(guest, name)
	}
}

// candidateRooms returns some rooms in memory, among which are all where the guest sits or queues.
func (s *Set) candidateRooms(guest string) (found []*Room) {
	// Beyond a few, it is quicker to visit every room than to read which are the guest's.
	const few = 32
	listings, err := s.Store.RoomsOf(s.Tasks.Context(), guest, few)
	if err != nil || len(listings) == few {
		return s.all()
	}
	for _, listing := range listings {
		if r := s.find(listing.Code); r != nil {
			found = append(found, r)
		}
	}
	for _, r := range s.all() {
		if latest := r.Latest(); latest != nil && slices.Contains(latest.room.Queue(), guest) {
			found = append(found, r)
		}
	}
	return found
}

// SignOut dismisses a guest's watches.
func (s *Set) SignOut(guest string) {
	for _, r := range s.all() {
		r.publisher.signOut(guest)
	}
}

// Drop forgets a room that has been deleted, and dismisses its watches.
func (s *Set) Drop(code string) {
	if r := s.find(code); r != nil {
		s.drop(r, rules.Refuse(fold.RefusalNoRoom))
	}
}

// DropAll forgets every room after an erase, and dismisses the watches.
func (s *Set) DropAll() {
	for _, r := range s.all() {
		s.drop(r, rules.Refuse("signed-out"))
	}
}

// Deleted returns the rooms in memory that the store no longer has. It does not ask about open rooms,
// so call it once the directory has been read.
func (s *Set) Deleted(ctx context.Context) (codes []string, err error) {
	for _, r := range s.all() {
		if s.Directory.Has(r.code) {
			continue
		}
		if gone, err := r.writer.log.Truncated(ctx); err != nil {
			return nil, err
		} else if gone {
			codes = append(codes, r.code)
		}
	}
	return codes, nil
}

// LoseNode stops counting on what another node has reported.
func (s *Set) LoseNode(node string) {
	for _, r := range s.all() {
		r.presence.LoseNode(node)
	}
}

// AnswerRollCall tells the other nodes of every room. With asking set, they report back.
func (s *Set) AnswerRollCall(asking bool) {
	for _, r := range s.all() {
		r.publisher.answerRollCall(asking)
	}
}

// ReloadChat reads again each chat that has a line from before a time, which the store may have forgotten.
func (s *Set) ReloadChat(ctx context.Context, before time.Time) error {
	for _, r := range s.all() {
		if latest := r.Latest(); latest != nil && slices.ContainsFunc(latest.chat, func(l chat.Line) bool { return l.At.Before(before) }) {
			if err := r.chat.Load(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// Connected returns the guests who are in any room on this node.
func (s *Set) Connected() map[string]bool {
	connected := map[string]bool{}
	for _, r := range s.all() {
		for _, guest := range r.presence.Connected() {
			connected[guest] = true
		}
	}
	return connected
}
