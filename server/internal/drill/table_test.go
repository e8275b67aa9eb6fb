package drill

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// longestMatch is the number of moves after which a player resigns.
const longestMatch = 60

// table plays one match from both seats, or against a bot, and keeps its own record of it.
type table struct {
	site    site
	code    string
	players []*player
	// match follows the server's, to choose legal moves and to know their answers.
	match rules.Match
	// moves holds every move that was acknowledged, or was shown as made by chance or the bot.
	moves []rooms.Move
	// lostTrack is set once a move of chance or the bot could not be followed.
	lostTrack bool
}

// openTable seats two new guests, or one and a bot if a level is given.
func openTable(s site, counts *tally, game *rules.Game, bot rules.Level) (t *table, err error) {
	t = &table{site: s}
	if t.match, _, err = game.Start(nil); err != nil {
		return nil, err
	}
	var room struct{ Code string }
	for seat := range 2 {
		token, err := s.newGuest()
		switch {
		case err != nil:
		case seat == 0:
			err = s.call(http.MethodPost, "/rooms", token, fmt.Sprintf(`{"game":%q,"bot":%q,"clock":"600+2"}`, game.Name(), bot), &room)
		default:
			err = s.call(http.MethodPost, "/rooms/"+t.code+"/join", token, "", &struct{}{})
		}
		if err != nil {
			return nil, err
		}
		t.code = room.Code
		t.players = append(t.players, &player{site: s, tally: counts, token: token, code: t.code})
		if bot != "" {
			break
		}
	}
	return t, nil
}

// play goes on until the match is over, and resigns once ctx has ended. Before each move it calls
// between, if there is one.
func (t *table) play(ctx context.Context, rng *rand.Rand, between func()) error {
	defer func() {
		for _, p := range t.players {
			p.hangUp()
		}
	}()
	for t.match.Status().Outcome == nil {
		if between != nil {
			between()
		}
		var err error
		switch toAct := t.match.Status().ToAct.List(); {
		case ctx.Err() != nil || t.lostTrack || len(t.moves) >= longestMatch:
			return t.resign()
		case len(toAct) == 0 || int(toAct[len(toAct)-1]) >= len(t.players):
			err = t.follow()
		default:
			seat := toAct[rng.IntN(len(toAct))]
			err = t.move(seat, t.match.Suggest(context.WithoutCancel(ctx), rules.Easy, seat, rng))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *table) move(seat rules.Seat, text string) error {
	p, number := t.players[seat], len(t.moves)+1
	next, played, err := t.match.Play(seat, text)
	if err != nil {
		return err
	}
	if err := p.see(len(t.moves)); err != nil {
		return fmt.Errorf("waiting to see move %d: %w", len(t.moves), err)
	}
	reply, err := p.ask(rooms.Command{Kind: rooms.Play, ID: strconv.Itoa(number), Match: 1, Turn: p.state.Turn, Move: text})
	if err != nil {
		return err
	}
	if reply.Type != "ack" || reply.Answer != played.Answer {
		return fmt.Errorf("move %d, %q, got %+v after %+v, want the answer %q", number, text, reply, p.state, played.Answer)
	}
	p.tally.acked.Add(1)
	t.match, t.moves = next, append(t.moves, rooms.Move{Number: number, By: seat, Text: played.Move, Answer: played.Answer})
	return nil
}

// follow takes in a move of chance or the bot. It cannot if the move is secret, or a state was skipped.
func (t *table) follow() error {
	p, number := t.players[0], len(t.moves)+1
	if err := p.see(number); err != nil {
		return fmt.Errorf("waiting for move %d: %w", number, err)
	}
	last := p.state.Last
	next, _, err := t.match.Play(last.By, last.Text)
	if t.lostTrack = err != nil || last.Number != number; !t.lostTrack {
		t.match, t.moves = next, append(t.moves, last)
	}
	return nil
}

func (t *table) resign() error {
	reply, err := t.players[0].ask(rooms.Command{Kind: rooms.Resign, ID: "resign", Match: 1})
	if err == nil && reply.Type != "ack" && reply.Code != "match-over" { // chance or the bot may have ended it
		return fmt.Errorf("resigning got %+v", reply)
	}
	return err
}

// audit compares the server's record of the finished match with the table's own.
func (t *table) audit() error {
	var record struct{ Moves []rooms.Move }
	if err := t.site.call(http.MethodGet, "/rooms/"+t.code+"/matches/1", "", "", &record); err != nil {
		return err
	}
	known := min(len(t.moves), len(record.Moves))
	byPlayer := func(m rooms.Move) bool { return int(m.By) < len(t.players) }
	if !slices.Equal(record.Moves[:known], t.moves) || slices.ContainsFunc(record.Moves[known:], byPlayer) {
		return fmt.Errorf("the server has the moves\n%v\nand the players\n%v", record.Moves, t.moves)
	}
	return nil
}
