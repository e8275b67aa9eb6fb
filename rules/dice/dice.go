// Package dice is the game of turning 100 points into 1,000 by betting on two dice.
//
// A player calls a sum from 2 to 12 and stakes from 1 point to all they have: "bet 8 25". Once
// every player has bet, chance plays "roll 3 5", which is answered with the balances: "200,90".
// The exact sum gains four times the stake. Otherwise a call and a sum both below 7, or both above
// 7, gain the stake, and anything else loses it. A bet is secret until the roll.
//
// The options are:
//
//   - mode: in "solo" one player wins at 1,000 points and loses at 0. A "race" ends when either of
//     two reaches 1,000 or 0, or after the last round, and the larger balance wins.
//   - rounds: how many a race lasts at most. Solo play has no limit.
package dice

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rules"
)

// Game is Dice.
var Game = rules.Define(rules.Definition[state, View]{
	Name:     "dice",
	Revision: 1,
	Options: []rules.Option{
		{Name: "mode", Default: "race", Choices: []string{"race", "solo"}},
		{Name: "rounds", Default: "20", Choices: []string{"10", "20", "30", "unlimited"}},
	},
	Start:       start,
	Solo:        solo,
	Chance:      func(_ state, rng *rand.Rand) string { return throw(rng).move() },
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy, rules.Medium: medium, rules.Hard: hard},
	Coach:       coach,
	Commentator: comment,
	Quiz:        rules.Quiz{Seconds: 15, Rolls: 5, Options: rules.Options{"mode": "solo"}},
})

const (
	opening = 100
	goal    = 1000
)

type state struct {
	players    rules.Seat // how many seats are in play
	roundLimit int        // 0 for none
	balances   [2]int
	bets       [2]Bet // zero until placed
	rolls      int
	latest     *record
}

// record is a settled round. States share their past, so a move costs the same however long the
// match has run.
type record struct {
	dice     pair
	bets     [2]Bet
	balances [2]int
	earlier  *record
}

func solo(options rules.Options) bool { return options["mode"] == "solo" }

func start(options rules.Options) (state, error) {
	if solo(options) {
		return state{players: 1, balances: [2]int{opening}}, nil
	}
	return state{players: 2, roundLimit: options.Int("rounds"), balances: [2]int{opening, opening}}, nil
}

func (s state) Status() rules.Status {
	if reason := s.ending(); reason != "" {
		return s.verdict(reason)
	}
	var betting rules.Seats
	for seat := range s.players {
		betting[seat] = s.bets[seat] == Bet{}
	}
	return rules.Status{ToAct: betting, Chance: betting == rules.Seats{}}
}

// ending says why the match is over, or returns "".
func (s state) ending() string {
	switch balances := s.balances[:s.players]; {
	case slices.Max(balances) >= goal:
		return "goal"
	case slices.Min(balances) == 0:
		return "broke"
	case s.roundLimit > 0 && s.rolls == s.roundLimit:
		return "rounds"
	default:
		return ""
	}
}

func (s state) verdict(reason string) rules.Status {
	switch {
	case s.balances[0] > s.balances[1]:
		return rules.Over(0, reason)
	case s.balances[0] < s.balances[1], s.players == 1:
		return rules.Over(1, reason)
	default:
		return rules.Over(rules.Nobody, "tie")
	}
}

func (s state) Play(by rules.Seat, move string) (state, rules.Played, error) {
	if err := s.Status().Admit(by); err != nil {
		return s, rules.Played{}, err
	}
	if by == rules.Chance {
		return s.roll(move)
	}
	bet, err := parseBet(move, s.balances[by])
	if err != nil {
		return s, rules.Played{}, err
	}
	s.bets[by] = bet
	return s, rules.Played{Move: bet.move(), Public: betWord}, nil
}

func (s state) roll(move string) (state, rules.Played, error) {
	dice, err := parseRoll(move)
	if err != nil {
		return s, rules.Played{}, err
	}
	answer := make([]string, s.players)
	for seat := range s.players {
		s.balances[seat] += s.bets[seat].gain(dice.sum())
		answer[seat] = strconv.Itoa(s.balances[seat])
	}
	s.latest = &record{dice: dice, bets: s.bets, balances: s.balances, earlier: s.latest}
	s.bets = [2]Bet{}
	s.rolls++
	return s, rules.Openly(dice.move(), strings.Join(answer, ",")), nil
}

// Progress implements [rules.Attemptable], for solo play. A bet changes none of it until the roll.
func (s state) Progress() rules.Progress {
	balance := s.balances[0]
	return rules.Progress{Solved: balance > opening, Score: balance, Lives: balance}
}
