package party

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rules"
)

// journalCode is no room's.
const journalCode = "_party"

// Everything in this file needs the party's lock.

// fold is the [journal.Fold]. Countdowns go on, except after a restart.
func (p *Party) fold(records []rooms.Record, restart bool) (err error) {
	tournaments := p.tournaments
	if restart {
		tournaments = nil
	}
	for _, record := range records {
		var e entry
		if err = journal.Decode(record.Data, &e); err == nil {
			tournaments, err = applyEntry(tournaments, e)
		}
		if err != nil {
			return fmt.Errorf("replaying the tournaments at %d: %w", record.Position, err)
		}
	}
	if restart {
		p.closeLinks()
	}
	p.tournaments = tournaments
	p.recheck.Store(true)
	p.changed.Raise()
	return nil
}

// update does some work again for as long as another node's entry gets in before one of its own.
// The work uses rooms, and so a game's code, whose panic it turns into an error.
func (p *Party) update(work func() error) error {
	return rooms.Contain(func() error { return p.journal.Update(p.tasks.Context(), work) })
}

// catchUp takes in what another node may just have written. A lone server has no need to read.
func (p *Party) catchUp() error {
	if p.hub.InCluster() {
		return p.journal.CatchUp(p.tasks.Context())
	}
	return p.journal.Follow(p.tasks.Context())
}

// commit is the only way in which this node changes a tournament: first on disk, then in memory.
func (p *Party) commit(id string, e entry) error {
	e.Tournament, e.At = id, time.Now().UTC()
	err := p.journal.Append(p.tasks.Context(), e, nil)
	if err == nil {
		p.tournaments, err = applyEntry(p.tournaments, e)
	}
	if err != nil {
		if !errors.Is(err, journal.ErrBehind) {
			p.journal.Restart() // which also gives the countdowns back
		}
		return fmt.Errorf("changing tournament %s: %w", id, err)
	}
	if e.Kind == paired || e.Kind == matched || e.Kind == finished || e.Kind == cancelled {
		p.recheck.Store(true) // a round's watches can go
	}
	p.changed.Raise()
	return nil
}

func applyEntry(tournaments []*tournament, e entry) ([]*tournament, error) {
	if e.Revision > latestRevision {
		return tournaments, fmt.Errorf("revision %d of the rules is from a newer release", e.Revision)
	}
	if e.Kind == created && e.Plan != nil && len(e.Plan.Games) > 0 {
		t := &tournament{id: e.Tournament, plan: *e.Plan, revision: e.Revision, phase: Entering, created: e.At}
		return append(tournaments, t), nil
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
