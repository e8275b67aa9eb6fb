package party

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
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
	tournaments, err := foldAll(nil, records)
	if err != nil {
		return err
	}
	var position rooms.Position
	if len(records) > 0 {
		position = records[len(records)-1].Position
	}
	p.letGo()
	p.tournaments, p.position, p.stale = tournaments, position, false
	p.recheck.Store(true)
	p.changed.raise()
	return nil
}

func foldAll(tournaments []*tournament, records []rooms.Record) (_ []*tournament, err error) {
	for _, record := range records {
		var e entry
		// A field from a newer release may change what the entry means.
		strict := json.NewDecoder(bytes.NewReader(record.Data))
		strict.DisallowUnknownFields()
		if err = strict.Decode(&e); err == nil {
			tournaments, err = fold(tournaments, e)
		}
		if err != nil {
			return tournaments, fmt.Errorf("replaying the tournaments at %d: %w", record.Position, err)
		}
	}
	return tournaments, nil
}

// refresh reads the journal if there is reason to think that it has changed.
func (p *Party) refresh() error {
	switch {
	case p.stale:
		return p.load(p.life)
	case rooms.Position(p.heard.Load()) > p.position:
		return p.catchUp()
	default:
		return nil
	}
}

// catchUp folds in what other nodes have appended. Countdowns go on.
func (p *Party) catchUp() error {
	if p.stale {
		return p.load(p.life)
	}
	records, err := p.journal.Read(p.life, journalName, p.position)
	if err != nil {
		return fmt.Errorf("reading the tournaments: %w", err)
	}
	if len(records) == 0 {
		return nil
	}
	if p.tournaments, err = foldAll(p.tournaments, records); err != nil {
		p.stale = true
		return err
	}
	p.position = records[len(records)-1].Position
	p.recheck.Store(true)
	p.changed.raise()
	return nil
}

// settle does some work again for as long as another node's entry gets in before one of its own.
func (p *Party) settle(work func() error) error {
	const maxConflicts = 1000 // each is a rival's success, and a round has many entries
	for range maxConflicts {
		if err := work(); !errors.Is(err, errOvertaken) {
			return err
		}
		before := p.position
		if err := p.catchUp(); err != nil {
			return err
		}
		if p.position == before { // the journal has been erased
			if err := p.load(p.life); err != nil {
				return err
			}
		}
	}
	return errors.New("the tournaments do not settle")
}

// errOvertaken is not [rooms.ErrConflict], which a room's code can give too.
var errOvertaken = errors.New("another node has changed the tournaments")

// commit is the only way in which a tournament changes: first on disk, then in memory.
func (p *Party) commit(id string, e entry) error {
	e.Tournament, e.At = id, time.Now().UTC()
	var position rooms.Position
	data, err := json.Marshal(e)
	if err == nil {
		position, err = p.journal.Append(p.life, journalName, p.position, data, nil)
	}
	if errors.Is(err, rooms.ErrConflict) {
		return errOvertaken
	}
	if err == nil {
		p.position = position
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
