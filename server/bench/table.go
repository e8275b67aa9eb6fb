package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// arrivingAtOnce bounds the clients that are connecting, to stay within a listener's backlog.
const arrivingAtOnce = 64

// table is the clients of one room, and their place in a script.
type table struct {
	room   room
	script *script
	played int

	mu      sync.Mutex
	clients []*client // the players first

	// deliveries counts each time that a client was shown a step, and news every frame that showed anything.
	deliveries int
	news       atomic.Int64
	// waiting counts the clients that have yet to hear of the step, and the last one signals done.
	waiting atomic.Int64
	done    chan struct{}
	failed  chan error
	timeout *time.Timer
}

func newTable(r room, s *script) *table {
	return &table{room: r, script: s, done: make(chan struct{}, 1), failed: make(chan error, 1), timeout: time.NewTimer(patience)}
}

// seat opens n rooms, and connects both players of each.
func (t *trial) seat(ctx context.Context, s *service, n int, p plan, f format) ([]*table, error) {
	scripts, err := t.scripts(ctx, p)
	if err != nil {
		return nil, err
	}
	tables := make([]*table, n)
	t.cleanups = append(t.cleanups, func() {
		for _, table := range tables {
			if table != nil {
				table.close()
			}
		}
	})
	return tables, each(ctx, n, arrivingAtOnce, func(ctx context.Context, i int) (err error) {
		tables[i], err = openTable(ctx, s, scripts[i%len(scripts)], f)
		return err
	})
}

func openTable(ctx context.Context, s *service, game *script, f format) (*table, error) {
	r, err := s.protocol(ctx, s, game)
	if err != nil {
		return nil, err
	}
	t := newTable(r, game)
	for player := range 2 {
		if err := t.admit(ctx, player, f); err != nil {
			t.close()
			return nil, err
		}
	}
	return t, nil
}

func (t *table) admit(ctx context.Context, who int, f format) error {
	c, err := t.room.enter(ctx, who, f)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.clients = append(t.clients, c)
	go func() {
		select {
		case t.failed <- c.listen(t):
		default: // the first failure is enough
		}
	}()
	return nil
}

func (t *table) admitCrowd(ctx context.Context, n int) error {
	return each(ctx, n, arrivingAtOnce, func(ctx context.Context, _ int) error { return t.admit(ctx, spectator, asHTML) })
}

// settle waits until no more news comes, so that none of it is taken for what follows.
func (t *table) settle(ctx context.Context) (err error) {
	const silence = 1200 * time.Millisecond // longer than the server holds any news back
	for before := int64(-1); err == nil && before != t.news.Load(); {
		before = t.news.Load()
		err = pause(ctx, silence)
	}
	return err
}

func (t *table) close() {
	for _, c := range t.clients {
		_ = c.conn.Close()
	}
}

// play sends the next step, and waits until the server has accepted it and every client has been
// shown it. It returns how long after the sending the opponent was.
func (t *table) play(ctx context.Context) (time.Duration, error) {
	s := &t.script.steps[t.played]
	sender, opponent := t.clients[s.player], t.clients[1-s.player]
	audience := t.clients
	if s.offers() && audience[len(audience)-1].missesOffers {
		audience = audience[:2]
	}
	t.waiting.Store(int64(len(audience)))
	for _, c := range audience {
		if c != sender {
			c.expect(s, shown)
		}
	}
	sender.expect(s, accepted|shown)
	t.timeout.Reset(patience)
	sent := time.Now()
	err := sender.dialect.say(sender, s)
	if err == nil {
		select {
		case <-t.done:
			t.played, t.deliveries = t.played+1, t.deliveries+len(audience)
			return opponent.heard.Sub(sent), nil
		case err = <-t.failed:
		case <-t.timeout.C:
			err = fmt.Errorf("%d of %d clients heard nothing of it in %v", t.waiting.Load(), len(audience), patience)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return 0, fmt.Errorf("sending %s: %w", s.text, err)
}

// playAll has every table play, as fast as the server answers, until it has played as many steps
// as goal says. It returns the number of moves among them.
func playAll(ctx context.Context, tables []*table, goal func(*script) int) (moves int, err error) {
	for _, t := range tables {
		moves += countMoves(t.script.steps[t.played:goal(t.script)])
	}
	return moves, each(ctx, len(tables), len(tables), func(ctx context.Context, i int) error {
		for t := tables[i]; t.played < goal(t.script); {
			if _, err := t.play(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

func warmedUp(s *script) int { return s.warmUp }
func theEnd(s *script) int   { return len(s.steps) }

// audit checks the record of every match that was played to its end, if the subject keeps any.
func audit(ctx context.Context, tables []*table) error {
	return each(ctx, len(tables), arrivingAtOnce, func(ctx context.Context, i int) error {
		if a, keeps := tables[i].room.(auditor); keeps {
			return a.audit(ctx, tables[i].script.steps[:tables[i].played])
		}
		return nil
	})
}
