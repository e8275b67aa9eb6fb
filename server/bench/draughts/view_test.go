//go:build unix

package main

import (
	"encoding/json"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestACircularCaptureIsFinishedForThePeer(t *testing.T) {
	match := rulestest.Start(t, draughts.Game, rules.Options{"variant": "english", "fen": "B:W10,11,18,19:BK7,15"})
	for _, c := range []struct {
		move  peerMove
		want  string
		exact bool
	}{
		{peerMove{"7", "16", []json.Number{"10", "18", "19"}}, "7x14x23x16x7", false},
		{peerMove{"15", "24", []json.Number{"19"}}, "15x24", true},
	} {
		if got, exact := viewOf(match).nearest(c.move); got != c.want || exact != c.exact {
			t.Errorf("%v: got %s, %t", c.move, got, exact)
		}
	}
}
