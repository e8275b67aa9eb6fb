package party

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// journalName is no room's code.
const journalName = "_party"

// Everything in this file needs the party's lock.

// load folds the whole journal anew. Countdowns start afresh.
func (p *Party) load(ctx context.Context) error {
	records, err := p.journal.Read(ctx, journalName, 0)
	if err != nil {
		return fmt.Errorf("reading the tournaments: %w", err)
	}
	var tournaments []*tournament
	var position rooms.Position
	for _, record := range records {
		var e entry
		if err = json.Unmarshal(record.Data, &e); err == nil {
			tournaments, err = fold(tournaments, e)
		}
		if err != nil {
			return fmt.Errorf("replaying the tournaments at %d: %w", record.Position, err)
		}
		position = record.Position
	}
	p.letGo()
	p.tournaments, p.position, p.stale = tournaments, position, false
	p.recheck.Store(true)
	p.changed.raise()
	return nil
}

func (p *Party) refresh() error {
	if p.stale {
		return p.load(p.life)
	}
	return nil
}

// commit is the only way in which a tournament changes: first on disk, then in memory.
func (p *Party) commit(id string, e entry) error {
	e.Tournament, e.At = id, time.Now().UTC()
	data, err := json.Marshal(e)
	if err == nil {
		p.position, err = p.journal.Append(p.life, journalName, p.position, data, nil)
	}
	if err == nil {
		p.tournaments, err = fold(p.tournaments, e)
	}
	if err != nil {
		p.stale = true // an append that seemed to fail may be there
		return fmt.Errorf("appending to tournament %s: %w", id, err)
	}
	if e.Kind == paired || e.Kind == finished || e.Kind == cancelled {
		p.recheck.Store(true) // a round's watches can go
	}
	p.changed.raise()
	return nil
}

func fold(tournaments []*tournament, e entry) ([]*tournament, error) {
	if e.Kind == created && e.Plan != nil && len(e.Plan.Games) > 0 {
		return append(tournaments, &tournament{id: e.Tournament, plan: *e.Plan, phase: Entering, created: e.At}), nil
	}
	t, err := find(tournaments, e.Tournament)
	if err != nil {
		return tournaments, errMalformed
	}
	return tournaments, t.apply(e)
}

func find(tournaments []*tournament, id string) (*tournament, error) {
	if i := slices.IndexFunc(tournaments, func(t *tournament) bool { return t.id == id }); i >= 0 {
		return tournaments[i], nil
	}
	return nil, rules.Refuse("no-tournament")
}
