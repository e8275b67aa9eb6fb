package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/rooms/quiz"
)

// quizClients is a quiz's leader, its players' pages and a big screen.
type quizClients struct {
	service *service
	load    quizLoad
	path    string
	leader  *client
	players []*client
	screen  *client
	sent    int
}

func openQuizClients(ctx context.Context, s *service, load quizLoad) (*quizClients, error) {
	q := &quizClients{service: s, load: load, players: make([]*client, load.players)}
	rounds := slices.Repeat([]quiz.Round{{Game: load.game, Secret: load.secret, Seconds: quiz.MaxSeconds}}, load.rounds)
	body, err := json.Marshal(quiz.Plan{Rounds: rounds})
	if err != nil {
		return q, err
	}
	var opened struct{ Code string }
	if q.leader, err = q.connect(ctx, "", func(token string) error {
		err := s.call(ctx, http.MethodPost, "/api/v1/quizzes", token, string(body), &opened)
		q.path = "/api/v1/quizzes/" + opened.Code
		return err
	}); err != nil {
		return q, err
	}
	if q.screen, err = dial(ctx, "ws://"+s.address()+"/q/"+opened.Code+"/tv/socket", nil, nil); err != nil {
		return q, err
	}
	go q.screen.discard()
	return q, each(ctx, load.players, arrivingAtOnce, func(ctx context.Context, i int) (err error) {
		q.players[i], err = q.connect(ctx, "?format=html", func(token string) error {
			return s.call(ctx, http.MethodPost, q.path+"/join", token, "", &struct{}{})
		})
		if err != nil {
			return err
		}
		// The first frame is whole, and quotes its values otherwise than the patches that advance looks for.
		return q.players[i].await(`data-phase=\"gathering\"`)
	})
}

// connect makes a guest, who does something first and then opens the quiz's socket.
func (q *quizClients) connect(ctx context.Context, query string, first func(token string) error) (*client, error) {
	var guest struct{ Token string }
	if err := q.service.call(ctx, http.MethodPost, "/api/v1/guests", "", "", &guest); err != nil {
		return nil, err
	}
	if err := first(guest.Token); err != nil {
		return nil, err
	}
	return dial(ctx, "ws://"+q.service.address()+q.path+"/socket"+query, http.Header{"Authorization": {"Bearer " + guest.Token}}, nil)
}

func (q *quizClients) close() {
	for _, c := range append(q.players, q.leader, q.screen) {
		if c != nil {
			_ = c.conn.Close()
		}
	}
}

func (q *quizClients) openRound(ctx context.Context, round int) error {
	first := "next"
	if round == 1 {
		first = "start"
	}
	if err := q.advance(ctx, first, round-1, "setting"); err != nil {
		return err
	}
	return q.advance(ctx, "next", round, "guessing")
}

// advance gives a leader's command, and waits until every player's page shows a phase. The command is
// stale if the phase before has ended by itself meanwhile, and the pages then show that.
func (q *quizClients) advance(ctx context.Context, kind string, round int, to quiz.Phase) error {
	from := map[quiz.Phase]quiz.Phase{quiz.Guessing: quiz.Setting, quiz.Revealing: quiz.Guessing}[to]
	q.sent++
	command := fmt.Appendf(nil, `{"type":%q,"id":"%d","round":%d,"phase":%q}`, kind, q.sent, round, from)
	if err := q.leader.write(websocket.TextMessage, command); err != nil {
		return err
	}
	if err := q.leader.await(fmt.Sprintf(`"id":"%d"`, q.sent)); err != nil {
		return err
	}
	mark := fmt.Sprintf("id='own' data-phase='%s'", to)
	return each(ctx, len(q.players), len(q.players), func(_ context.Context, i int) error { return q.players[i].await(mark) })
}

// guessAll has everybody guess at once, each as soon as their last guess is answered.
func (q *quizClients) guessAll(ctx context.Context, round int) error {
	return each(ctx, len(q.players), len(q.players), func(_ context.Context, i int) error {
		for n := range q.load.guesses {
			move := q.load.guesses[(i+n)%len(q.load.guesses)]
			command := fmt.Appendf(nil, `{"type":"move","id":"%[1]d","round":%[2]d,"turn":%[1]d,"move":%[3]q}`, n+1, round, move)
			if err := q.players[i].write(websocket.TextMessage, command); err != nil {
				return err
			}
			if err := q.players[i].await(`{"type":"ack"`); err != nil { // which a page gets after its patch
				return err
			}
		}
		return nil
	})
}

// audit checks that every guess has counted.
func (q *quizClients) audit(ctx context.Context) error {
	var results quiz.Results
	if err := q.service.call(ctx, http.MethodGet, q.path+"/results", "", "", &results); err != nil {
		return err
	}
	counted := 0
	for _, round := range results.Rounds {
		for _, mark := range round.Attempts {
			counted += mark.Guesses
		}
	}
	if made := q.load.rounds * q.load.players * len(q.load.guesses); counted != made {
		return fmt.Errorf("%d guesses were acknowledged, and %d counted", made, counted)
	}
	return nil
}

// await reads up to a frame that holds a text. Any other refusal than the one awaited is an error.
func (c *client) await(text string) error {
	_ = c.conn.SetReadDeadline(time.Now().Add(timeout))
	for {
		frame, err := c.read()
		switch {
		case err != nil:
			return fmt.Errorf("waiting for %s: %w", text, err)
		case bytes.Contains(frame, []byte(text)):
			return nil
		case hasPrefix(frame, `{"type":"refused"`):
			return fmt.Errorf("the server answered %s", frame)
		}
	}
}

// discard reads until the socket closes.
func (c *client) discard() {
	for err := error(nil); err == nil; {
		_, err = c.read()
	}
}
