package party

import (
	"context"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// tableMatch is the number of a table's match in its room, which has no rematch.
const tableMatch = 1

// Correct gives a table to the winner's seat, or makes it a draw with [rules.Nobody], whether it is
// being called, playing or done. Its room, if it has one, is ruled likewise, even if it is closed.
// Pairings that have been made stay, except that a knockout's tie can change hands until its replay
// or its winner's next match begins.
func (p *Party) Correct(ctx context.Context, id string, table int, winner rules.Seat) error {
	return p.change(ctx, id, func(t *tournament) error {
		if table < 1 || table > len(t.tables) || t.tables[table-1].dropped {
			return rules.Refuse("no-table")
		}
		return p.rule(t, t.tables[table-1], winner)
	})
}

// RuleMatch is [rooms.Hub.RuleMatch] for a room that may be a table's. If it is, the ruling is taken
// or refused as by [Party.Correct].
func (p *Party) RuleMatch(ctx context.Context, code string, match int, winner rules.Seat) error {
	return p.do(ctx, func() error {
		for _, t := range p.tournaments {
			i := slices.IndexFunc(t.tables, func(table *table) bool { return table.code == code && table.opened() })
			if i >= 0 && match == tableMatch {
				return p.rule(t, t.tables[i], winner)
			}
		}
		return p.hub.RuleMatch(ctx, code, match, winner)
	})
}

// rule changes the room first. If a crash follows, the table hears of it from there.
func (p *Party) rule(t *tournament, table *table, winner rules.Seat) error {
	outcome := rules.Outcome{Winner: winner, Reason: fold.ReasonRuled}
	switch {
	case !winner.IsPlayer() && winner != rules.Nobody:
		return rules.Refuse("bad-seat")
	case table.seats[1] == nobody:
		return rules.Refuse("tournament-bye")
	case !t.canTake(table, outcome):
		return rules.Refuse("tournament-moved-on")
	}
	if table.opened() {
		if err := p.ruleRoom(t, table, winner); err != nil {
			return err
		}
	}
	if table.scoresAs(outcome) {
		return nil
	}
	return p.commit(t.id, entry{Kind: ended, Table: table.number, Outcome: &outcome})
}

// ruleRoom passes over a room that has no result to contradict: one that has been deleted, or that
// became unreadable during its match.
func (p *Party) ruleRoom(t *tournament, table *table, winner rules.Seat) error {
	err := p.hub.RuleMatch(p.tasks.Context(), table.code, tableMatch, winner)
	switch refusal := rules.CodeOf(err); {
	case err == nil:
		return p.readResult(t, table)
	case refusal == rooms.RefusalNoRoom, refusal != "" && table.roomOutcome == nil:
		return nil
	default:
		return err
	}
}

// restoreRoom gives a room its table's result again, after a ruling that came too late for the
// bracket: one that was made on the hub itself, or that raced another node.
func (p *Party) restoreRoom(table *table) error {
	if points(*table.result) == [2]float64{} {
		return nil // no ruling scores for neither
	}
	return p.hub.RuleMatch(p.tasks.Context(), table.code, tableMatch, table.result.Winner)
}

func (t *table) scoresAs(outcome rules.Outcome) bool {
	return t.result != nil && points(*t.result) == points(outcome)
}

// canTake reports whether a table's result can become this one.
func (t *tournament) canTake(table *table, outcome rules.Outcome) bool {
	return table.scoresAs(outcome) || !t.isFinal(table, outcome.Winner.IsPlayer())
}
