//go:build unix

package main

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
)

// view is the part of the mover's view that the referee needs, read as any client of the API would.
type view struct {
	FEN         string
	Seen, Legal []string
	Routes      []struct{ Path, Taken []string }
}

func mover(match rules.Match) rules.Seat { return match.Status().ToAct.List()[0] }

func viewOf(match rules.Match) view { return readView(match.View(mover(match))) }

func readView(whole any) (v view) {
	text, err := json.Marshal(whole)
	if err == nil {
		err = json.Unmarshal(text, &v)
	}
	if err != nil {
		panic(err) // every view is JSON
	}
	return v
}

// nearest returns a peer's move as text. The peers' captures are not always legal: rapid-draughts
// stops a king short of the square it left, and jocly lets one cross the pieces it has taken. Rather
// than forfeit, the peer then gets the legal capture that is most like its own.
func (v view) nearest(m peerMove) (move string, exact bool) {
	from, to := m.From.String(), m.To.String()
	if v.Routes == nil {
		return from + "-" + to, true
	}
	best := -1
	for _, route := range v.Routes {
		shared := 0
		for _, victim := range m.Taken {
			if slices.Contains(route.Taken, victim.String()) {
				shared++
			}
		}
		sameStart, sameEnd := route.Path[0] == from, route.Path[len(route.Path)-1] == to
		if sameStart && sameEnd && shared == len(m.Taken) && shared == len(route.Taken) {
			return strings.Join(route.Path, "x"), true
		}
		likeness := shared
		if sameStart {
			likeness += len(m.Taken)
		}
		if likeness > best {
			best, move = likeness, strings.Join(route.Path, "x")
		}
	}
	return move, false
}
