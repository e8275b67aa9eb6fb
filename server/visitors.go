package server

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/parlour/parlour/web"
)

// here returns up to limit of the guests who have a page open on any node, the free ones by
// preference, in order of name.
func (s *server) here(ctx context.Context, limit int) (visitors []web.Visitor) {
	busy := map[string]bool{}
	for _, v := range append(s.crowd.first(limit), s.neighbours.visitors()...) {
		busy[v.ID] = busy[v.ID] || v.Busy
	}
	ids := slices.Sorted(maps.Keys(busy))
	for _, wanted := range []bool{false, true} {
		for _, id := range ids {
			if busy[id] != wanted || len(visitors) == limit {
				continue
			}
			if guest, err := s.hub.Guest(ctx, id); err == nil {
				visitors = append(visitors, web.Visitor{Guest: guest, Busy: wanted})
			}
		}
	}
	slices.SortStableFunc(visitors, func(a, b web.Visitor) int { return strings.Compare(a.Name, b.Name) })
	return visitors
}

// find reports whether a guest has a page open on any node, and whether a match is on in one.
func (s *server) find(guest string) (here, busy bool) {
	here, busy = s.crowd.find(guest)
	for _, v := range s.neighbours.visitors() {
		if v.ID == guest {
			here, busy = true, busy || v.Busy
		}
	}
	return here, busy
}

// signOut sends away a guest's pages on every node, and ends their code for a transfer.
func (s *server) signOut(guest string) {
	s.forgetSignedOut(guest)
	s.neighbours.tell(notice{SignedOut: guest})
}

func (s *server) forgetSignedOut(guest string) {
	s.crowd.dismiss(func(id string) bool { return id == guest })
	s.console.transfers.revoke(guest)
}
