package audience

import (
	"cmp"
	"maps"
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rules"
)

// predictionPoints is the most that naming the winner earns.
const predictionPoints = 100

// verdict is how the spectators did, given an outcome that the host may yet correct.
type verdict struct {
	outcome    rules.Outcome
	spectators []fold.Spectator
}

// judge returns everyone who made a pick in a match that is over, the best first. It fills in only their ids.
func judge(room *fold.Room, match int, standings map[string]standing) []fold.Spectator {
	plies, outcome := room.Ending(match)
	scores, byPlies := map[string]*fold.Spectator{}, map[int][]*pick{}
	for guest, s := range standings {
		scores[guest] = &fold.Spectator{Player: fold.Player{ID: guest}}
		for _, p := range [...]*pick{s.prediction, s.sealed[0], s.sealed[1]} {
			if p != nil && outcome.Reason != fold.ReasonCalledOff {
				at := min(p.Plies, plies) // moves may have been taken back
				byPlies[at] = append(byPlies[at], p)
			}
		}
	}
	var setAt [2]int // the moves that had been made when each secret could first be guessed at
	for at, position := range room.Positions(match) {
		for seat := range rules.Seat(2) {
			if _, err := rules.SecretOf(position, seat); err == nil && setAt[seat] == 0 {
				setAt[seat] = at
			}
		}
		worths := map[pick]int{} // a crowd makes the same guess many times
		for _, p := range byPlies[at] {
			score, key := scores[p.Guest], pick{Seat: p.Seat, Text: p.Text}
			if p.Kind == fold.Predict {
				if p.Seat == outcome.Winner && !p.Late {
					score.Points, score.Predicted = score.Points+earned(predictionPoints, at, plies), at+1
				}
				continue
			}
			if _, judged := worths[key]; !judged {
				worths[key] = worthOf(position, p)
			}
			if worths[key] > 0 {
				score.Points, score.Knew = score.Points+earned(worths[key], at-setAt[p.Seat], plies-setAt[p.Seat]), cmp.Or(score.Knew, at+1)
			}
		}
	}
	ranked := make([]fold.Spectator, 0, len(scores))
	for score := range maps.Values(scores) {
		ranked = append(ranked, *score)
	}
	slices.SortFunc(ranked, func(a, b fold.Spectator) int { return cmp.Or(b.Points-a.Points, cmp.Compare(a.ID, b.ID)) })
	return ranked
}

func worthOf(position rules.Match, p *pick) int {
	secret, err := rules.SecretOf(position, p.Seat)
	if err != nil {
		return 0
	}
	return secret.JudgeSealed(p.Text)
}

// earned falls evenly from all of its worth before the first of some moves to a tenth after the last.
func earned(worth, at, plies int) int {
	plies = max(plies, 1)
	return worth * (plies + 9*(plies-at)) / (10 * plies)
}
