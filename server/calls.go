package server

import (
	"context"
	"maps"
	"net/http"
	"sync"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

// calls holds what each guest is wanted for, to be shown on whichever page they have open. It is
// kept in memory only, since the room or the tournament behind a call is the record of it.
type calls struct {
	mu      sync.Mutex
	byGuest map[string]web.Call
}

func (c *calls) of(guest string) web.Call {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byGuest[guest]
}

// callChange replaces a guest's call, unless that is no longer the one that was seen. A summons
// replaces any.
type callChange struct {
	Guest string   `json:"guest"`
	Seen  web.Call `json:"seen"`
	Call  web.Call `json:"call"`
}

// replaceCall leaves ready checks to each node, which finds them in the tournaments.
func (s *server) replaceCall(guest string, seen, call web.Call) {
	change := callChange{guest, seen, call}
	if s.changeCall(change); call.Kind != web.ReadyCheck {
		s.neighbours.tell(notice{Call: &change})
	}
}

func (s *server) changeCall(c callChange) {
	s.calls.mu.Lock()
	if s.calls.byGuest[c.Guest] == c.Seen || c.Call.Kind == web.Summons {
		if s.calls.byGuest[c.Guest] = c.Call; c.Call == (web.Call{}) {
			delete(s.calls.byGuest, c.Guest)
		}
	}
	s.calls.mu.Unlock()
	s.crowd.wake(c.Guest)
}

// summon takes a guest's open pages to a room that has been arranged for them.
func (s *server) summon(guest, code string) {
	s.replaceCall(guest, s.calls.of(guest), web.Call{Kind: web.Summons, Code: code})
}

// challenge opens a private room, and tells one guest of it.
func (s *server) challenge(ctx context.Context, from visit, to string, wish web.Wish) (code string, err error) {
	seen := s.calls.of(to)
	if here, busy := s.find(to); busy || !here || to == from.guest || seen != (web.Call{}) {
		return "", rules.Refuse("not-free")
	}
	wish.Settings.Listed = false
	if code, err = s.hub.Create(ctx, from.guest, wish.Seat, wish.Settings); err == nil {
		s.replaceCall(to, seen, web.Call{Kind: web.Challenge, Code: code, From: from.Guest, Game: wish.Settings.Game})
	}
	return code, err
}

func (s *server) declineChallenge(w http.ResponseWriter, r *http.Request, v visit) error {
	if call := s.calls.of(v.guest); call.Kind == web.Challenge && call.Code == r.PathValue("code") {
		if s.stillWanted(r.Context(), v.guest, call) {
			if err := s.hub.CloseRoom(r.Context(), call.Code); err != nil {
				return err
			}
		}
		s.replaceCall(v.guest, call, web.Call{})
	}
	goTo(w, r, "/")
	return nil
}

// reviewCalls drops the calls that events have overtaken, and calls those whom a tournament wants.
func (s *server) reviewCalls(ctx context.Context) {
	s.calls.mu.Lock()
	all := maps.Clone(s.calls.byGuest)
	s.calls.mu.Unlock()
	for guest, call := range all {
		// The node that the guest is on sees to it, so this one need not follow the room.
		onThisNode, _ := s.crowd.find(guest)
		if anywhere, _ := s.find(guest); (onThisNode || !anywhere) && !s.stillWanted(ctx, guest, call) {
			s.replaceCall(guest, call, web.Call{})
		}
	}
	for _, guest := range s.party.Called() {
		if here, _ := s.crowd.find(guest); !here {
			continue
		}
		if check, seen := s.readyCheck(ctx, guest), s.calls.of(guest); check != (web.Call{}) && check != seen {
			s.replaceCall(guest, seen, check)
		}
	}
}

// readyCheck returns no call unless a tournament waits for the guest to say that they are ready.
func (s *server) readyCheck(ctx context.Context, guest string) web.Call {
	if call := s.party.Call(ctx, guest); call.Duty == party.GetReady {
		return web.Call{Kind: web.ReadyCheck, Code: call.Tournament}
	}
	return web.Call{}
}

func (s *server) stillWanted(ctx context.Context, guest string, call web.Call) bool {
	if call.Kind == web.ReadyCheck {
		return s.readyCheck(ctx, guest) == call
	}
	snapshot, err := s.hub.Look(ctx, call.Code)
	if err != nil {
		return false
	}
	view := snapshot.View(rules.Spectator)
	if call.Kind == web.Summons {
		return view.Phase == rooms.Playing
	}
	return view.Phase == rooms.Waiting && !view.Players[0].Gone && !view.Players[1].Gone
}

// caller keeps one page's call current.
type caller struct {
	calls *calls
	guest string
	lang  *i18n.Lang
	sent  *web.Call
}

func (c *caller) news() [][]byte {
	if c.guest == "" {
		return nil
	}
	call := c.calls.of(c.guest)
	if c.sent != nil && *c.sent == call {
		return nil
	}
	c.sent = new(call)
	return [][]byte{wire.Encode(wire.Call{Type: "call", Call: web.CallHTML(c.lang, call)})}
}
