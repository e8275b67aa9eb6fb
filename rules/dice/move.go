package dice

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rules"
)

const (
	betWord  = "bet"
	rollWord = "roll"

	faces   = 6
	lowest  = 2
	middle  = faces + 1
	highest = 2 * faces
)

// Bet is a stake on a call.
type Bet struct {
	Call  int `json:"call"`
	Stake int `json:"stake"`
}

func (b Bet) move() string { return fmt.Sprintf("%s %d %d", betWord, b.Call, b.Stake) }

// gain is what a sum adds to the balance. It is negative for a loss.
func (b Bet) gain(sum int) int {
	switch {
	case b.Call == sum:
		return 4 * b.Stake
	case b.Call < middle && sum < middle, b.Call > middle && sum > middle:
		return b.Stake
	default:
		return -b.Stake
	}
}

func parseBet(move string, balance int) (Bet, error) {
	call, stake, ok := operands(move, betWord)
	switch {
	case !ok:
		return Bet{}, rules.Refuse("bad-bet", "example", Bet{Call: 8, Stake: 1}.move())
	case call < lowest || call > highest:
		return Bet{}, rules.Refuse("bad-call", "min", lowest, "max", highest).Pointing("call")
	case stake < 1 || stake > balance:
		return Bet{}, rules.Refuse("bad-stake", "max", balance).Pointing("stake")
	default:
		return Bet{Call: call, Stake: stake}, nil
	}
}

// pair is the faces that two dice show.
type pair [2]int

func throw(rng *rand.Rand) pair { return pair{1 + rng.IntN(faces), 1 + rng.IntN(faces)} }

func (p pair) sum() int { return p[0] + p[1] }

func (p pair) move() string { return fmt.Sprintf("%s %d %d", rollWord, p[0], p[1]) }

func parseRoll(move string) (pair, error) {
	first, second, ok := operands(move, rollWord)
	if !ok || min(first, second) < 1 || max(first, second) > faces {
		return pair{}, rules.Refuse("bad-roll", "example", pair{3, 5}.move())
	}
	return pair{first, second}, nil
}

// operands reads a verb and two numbers. A word that is no whole number comes back outside every
// range, as 0 or as the nearest int, so that its refusal can name the range.
func operands(move, verb string) (first, second int, ok bool) {
	words := strings.Fields(move)
	if len(words) != 3 || !strings.EqualFold(words[0], verb) {
		return 0, 0, false
	}
	first, _ = strconv.Atoi(words[1])
	second, _ = strconv.Atoi(words[2])
	return first, second, true
}
