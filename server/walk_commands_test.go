package server_test

import (
	"cmp"
	"fmt"
	"testing"
)

// commandRow is one command in a room of tic-tac-toe that Ana has opened.
type commandRow struct {
	kind, fields string
	// needs is "waiting" or "finished", or empty for a running match.
	needs string
	// first is what Ana does beforehand.
	first []string
	// want is the reply's type or refusal for a stranger, a spectator, the player and the host.
	want [len(roleNames)]string
}

func toPlayer(reply string) [len(roleNames)]string {
	return [...]string{"not-seated", "not-seated", reply, "not-seated"}
}

func toSpectators(reply string) [len(roleNames)]string {
	return [...]string{"no-guest", reply, "seated", reply}
}

var commandRows = []commandRow{
	{kind: "move", fields: `"move":"b2",`, want: toPlayer("not-your-turn")},
	{kind: "move", fields: `"move":"b2","seat":0,`, want: toPlayer("not-your-turn")},
	{kind: "move", fields: `"move":"b2",`, first: []string{"move"}, want: toPlayer("ack")},
	{kind: "resign", want: toPlayer("ack")},
	{kind: "draw", first: []string{"move", "draw"}, want: toPlayer("ack")},
	{kind: "decline", first: []string{"move", "draw"}, want: toPlayer("ack")},
	{kind: "takeback", first: []string{"move", "takeback"}, want: toPlayer("ack")},
	{kind: "rematch", needs: "finished", want: toPlayer("ack")},
	{kind: "claim", want: toPlayer("opponent-here")},
	{kind: "cancel", want: toPlayer("already-started")},
	{kind: "cancel", needs: "waiting", want: toPlayer("not-seated")},
	{kind: "bot", fields: `"level":"easy",`, want: toPlayer("already-started")},
	{kind: "bot", fields: `"level":"easy",`, needs: "waiting", want: toPlayer("not-seated")},
	{kind: "chat", fields: `"text":"Hello",`, want: [...]string{"no-guest", "ack", "ack", "ack"}},
	{kind: "another-game", fields: `"game":"dice",`, needs: "finished", want: toPlayer("ack")},
	{kind: "play-next", needs: "finished", want: toPlayer("nobody-waits")},
	{kind: "predict", fields: `"seat":0,`, want: toSpectators("ack")},
	{kind: "sealed-guess", fields: `"side":0,"text":"b2",`, want: toSpectators("no-secret")},
	{kind: "react", fields: `"reaction":"wow",`, want: toSpectators("ack")},
	{kind: "queue", want: toSpectators("ack")},
	{kind: "unqueue", want: toSpectators("not-queued")},
	{kind: "ping", want: [...]string{"pong", "pong", "pong", "pong"}},
	{kind: "look", fields: `"plies":0,`, first: []string{"move"}, want: [...]string{"pong", "pong", "pong", "pong"}},
}

func TestEveryCommandHasARow(t *testing.T) {
	t.Parallel()
	var kinds []string
	for _, row := range commandRows {
		kinds = append(kinds, row.kind)
	}
	checkRows(t, roomCommands(t), kinds)
}

func TestEveryCommandAnswersEachRoleAsItsRowSays(t *testing.T) {
	f := newFixture(t)
	for i, row := range commandRows {
		code := f.prepare(routeRow{pattern: "GET {code}", needs: row.needs}, wildcards{}).path
		ana := f.ana.enter(code)
		for _, kind := range row.first {
			ana.do(kind, "a1")
		}
		// The player comes last, so that the others try a command that is still open to be taken.
		for _, role := range []int{asStranger, asSpectator, asHost, asPlayer} {
			state, before := f.roles[role].get(roomAPI(code)).fields(), f.stored()
			page := f.roles[role].dial(socketOf(code) + "?format=html")
			page.send(fmt.Sprintf(`{"type":%q,%s"id":"c%d","match":%v,"turn":%v}`, row.kind, row.fields, i, state["match"], state["turn"]))
			reply := page.until(`{"type":"ack"}`, `{"type":"refused"}`, `{"type":"pong"}`)
			got := cmp.Or(reply.text("code"), reply.text("type"))
			if got != row.want[role] {
				t.Errorf("%s as the %s: %s, want %s", row.kind, roleNames[role], got, row.want[role])
			}
			if changed := f.stored() != before; changed != (got == "ack" && row.kind != "react") {
				t.Errorf("%s as the %s: %s, and something was stored: %t", row.kind, roleNames[role], got, changed)
			}
			must(t, page.conn.Close())
		}
	}
}
