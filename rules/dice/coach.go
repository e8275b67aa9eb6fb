package dice

import (
	"context"
	"math"
	"strconv"

	"github.com/parlour/parlour/rules"
)

// coach sets luck against expectation. A player's luck is all that their bets paid, less what those
// were worth on average. The graph is seat 0's luck less seat 1's, scaled to its widest swing.
func coach(ctx context.Context, steps []rules.Step[View]) []rules.Remark {
	var (
		remarks []rules.Remark
		luck    [2]int // in 36ths of a point, which is exact
		widest  = 1.0
	)
	for _, step := range steps {
		if ctx.Err() != nil {
			break
		}
		if step.By != rules.Chance {
			remarks = append(remarks, appraise(*step.After.Players[step.By].Bet))
			continue
		}
		remark := rules.Remark{Code: "roll", Weighed: true}
		results := step.After.Rounds[len(step.After.Rounds)-1].Results
		if len(results) == 1 {
			remark.Code = "roll-solo"
		}
		for seat, result := range results {
			luck[seat] += outcomes*result.Gain - result.overAllRolls()
			n := strconv.Itoa(seat)
			remark.Args = append(remark.Args, "paid"+n, signed(outcomes*result.Gain), "luck"+n, signed(luck[seat]))
		}
		remark.Balance = float64(luck[0] - luck[1])
		widest = max(widest, math.Abs(remark.Balance))
		remarks = append(remarks, remark)
	}
	for i := range remarks {
		remarks[i].Balance /= widest
	}
	return remarks
}

// appraise says what a bet is worth before the roll, and what a best call would have been worth.
func appraise(bet Bet) rules.Remark {
	worth, best := signed(bet.overAllRolls()), signed(Bet{Call: bestLow, Stake: bet.Stake}.overAllRolls())
	args := []any{"stake", bet.Stake, "call", bet.Call, "worth", worth}
	switch {
	case bet.Call == bestLow || bet.Call == bestHigh:
		return rules.Remark{Code: "best-call", Args: args}
	case worth == best:
		return rules.Remark{Code: "small-bet", Args: args}
	default:
		return rules.Remark{Code: "weak-call", Args: append(args, "best", best)}
	}
}

// overAllRolls adds up what the bet gains on each of the 36 rolls.
func (b Bet) overAllRolls() (total int) {
	for roll := range outcomes {
		total += b.gain(pair{1 + roll/faces, 1 + roll%faces}.sum())
	}
	return total
}

// signed writes 36ths of a point as whole points, with their sign.
func signed(parts int) string {
	switch points := int(math.Round(float64(parts) / outcomes)); {
	case points > 0:
		return "+" + strconv.Itoa(points)
	case points < 0:
		return "−" + strconv.Itoa(-points)
	default:
		return "0"
	}
}
