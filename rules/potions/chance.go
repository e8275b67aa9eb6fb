package potions

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
	"github.com/parlour/parlour/rules/potions/potion"
)

const (
	trialsWord = "trials"
	dealWord   = "deal"
	topPrize   = 3
)

// LongestDuration is the most turns that a dealt potion lasts, and so any brew.
const LongestDuration = 4

// The range of each stat of a dealt potion.
const lowestStat, highestStat = -3, 5

// deck holds the potions that chance draws from: those whose stats add up to 1–6.
var deck = sync.OnceValue(func() (all []potion.Potion) {
	for s := lowestStat; s <= highestStat; s++ {
		for a := lowestStat; a <= highestStat; a++ {
			for i := max(lowestStat, 1-s-a); i <= min(highestStat, 6-s-a); i++ {
				for duration := 1; duration <= LongestDuration; duration++ {
					all = append(all, potion.New(duration, s, a, i))
				}
			}
		}
	}
	return all
})

func drawDeal(rng *rand.Rand) potion.Potion { return deck()[rng.IntN(len(deck()))] }

// dealable reports whether each part of a deal is in range. The deal need not be in the deck.
func dealable(p potion.Potion) bool {
	return p.Duration >= 1 && p.Duration <= LongestDuration &&
		min(p.Strength, p.Agility, p.Intelligence) >= lowestStat &&
		max(p.Strength, p.Agility, p.Intelligence) <= highestStat
}

// roll draws chance's move. A deal is drawn only when it is due, so no state holds a coming one.
func roll(s state, rng *rand.Rand) string {
	if s.trials != nil {
		return dealText(drawDeal(rng))
	}
	stats, trials := potion.AllStats(), make([]Trial, s.rounds)
	for i := range trials {
		trials[i] = Trial{Stat: stats[rng.IntN(len(stats))], Prize: 1 + rng.IntN(topPrize)}
	}
	return trialsText(trials)
}

func dealText(p potion.Potion) string {
	return fmt.Sprintf("%s %d:%d,%d,%d", dealWord, p.Duration, p.Strength, p.Agility, p.Intelligence)
}

func trialsText(trials []Trial) string {
	words := []string{trialsWord}
	for _, trial := range trials {
		words = append(words, fmt.Sprintf("%.1s%d", trial.Stat, trial.Prize))
	}
	return strings.Join(words, " ")
}

var (
	trialPattern = lazy.Regexp(`^[sai][1-3]$`)
	dealPattern  = lazy.Regexp(`^deal\s+(\d):(-?\d),(-?\d),(-?\d)$`)
)

func (s state) layTrials(move string) (state, rules.Played, error) {
	words := strings.Fields(strings.ToLower(move))
	malformed := func(word string) bool { return !trialPattern().MatchString(word) }
	if len(words) != 1+s.rounds || words[0] != trialsWord || slices.ContainsFunc(words[1:], malformed) {
		return s, rules.Played{}, rules.Refuse("bad-trials", "rounds", s.rounds, "example", trialsWord+" s1 a3 i2 …")
	}
	for _, word := range words[1:] {
		stat := potion.AllStats()[strings.IndexByte("sai", word[0])]
		s.trials = append(s.trials, Trial{Stat: stat, Prize: number(word[1:])})
	}
	return s, rules.Openly(trialsText(s.trials), ""), nil
}

func (s state) deal(move string) (state, rules.Played, error) {
	var dealt potion.Potion
	if parts := dealPattern().FindStringSubmatch(strings.ToLower(move)); parts != nil {
		dealt = potion.New(number(parts[1]), number(parts[2]), number(parts[3]), number(parts[4]))
	}
	if !dealable(dealt) {
		return s, rules.Played{}, rules.Refuse("bad-deal", "example", dealWord+" 3:4,0,2")
	}
	for seat, p := range s.players {
		if len(p.hand) < fullHand {
			s.players[seat].hand = append(slices.Clip(p.hand), dealt)
		}
	}
	s.dealsDue--
	return s, rules.Openly(dealText(dealt), ""), nil
}
