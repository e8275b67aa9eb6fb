// Package potions is a duel of two heroes who drink potions to win trials.
//
// Each round is a trial of one stat for a prize. Both players choose in secret: "pass", or to drink
// one potion of their hand ("drink 1"), or the sum or difference of two ("drink 1+2", "drink 2-1"),
// with or without a catalyst on the result ("drink 2-1*3", "drink 1*-1"). The choice that completes
// the round is answered with both heroes' values, seat 0's first: "7,5". The higher takes the prize;
// a tie adds it to the next one, or loses it in the last round. Then both heroes age a turn. The
// most prize points win.
//
// Chance opens with the whole track, such as "trials s1 a3 i2 s2 i1". It then deals three potions,
// and one before each later round, each by a move such as "deal 3:5,0,2". Both get the same deal,
// though a hand of five goes without.
//
// The option "rounds" is the number of trials. Package potion has the arithmetic.
package potions

import (
	"fmt"
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/potions/potion"
)

// Game is the potion duel.
var Game = rules.Define(rules.Definition[state, View]{
	Name:        "potions",
	Revision:    1,
	Options:     []rules.Option{{Name: "rounds", Default: "10", Min: 5, Max: mostRounds}},
	Start:       start,
	Chance:      roll,
	Bots:        map[rules.Level]rules.Bot[View]{rules.Easy: easy, rules.Medium: medium, rules.Hard: hard},
	Commentator: comment,
})

const (
	firstHand = 3
	fullHand  = 5
)

// Catalysts returns the multipliers that each player starts with. Each is good once.
func Catalysts() []int { return []int{2, 3, -1} }

type state struct {
	rounds   int
	trials   []Trial
	results  []Result
	dealsDue int
	players  [2]player
}

// player is one seat. A choice touches nothing else here until the round is settled, which is what
// keeps it secret.
type player struct {
	hero      potion.Hero
	hand      []potion.Potion
	catalysts []int
	points    int
	choice    *Choice
}

func start(options rules.Options) (state, error) {
	fresh := player{catalysts: Catalysts()}
	return state{rounds: options.Int("rounds"), dealsDue: firstHand, players: [2]player{fresh, fresh}}, nil
}

func (s state) Status() rules.Status {
	switch lead := s.players[0].points - s.players[1].points; {
	case len(s.results) == s.rounds && lead == 0:
		return rules.Over(rules.Nobody, "tie")
	case len(s.results) == s.rounds:
		return rules.Over(leader(lead), "points")
	case s.dealsDue > 0:
		return rules.Turn(rules.Chance)
	default:
		return rules.Status{ToAct: rules.Seats{s.players[0].choice == nil, s.players[1].choice == nil}}
	}
}

// leader returns who is ahead when seat 0 leads by this much.
func leader(lead int) rules.Seat {
	switch {
	case lead > 0:
		return 0
	case lead < 0:
		return 1
	default:
		return rules.Nobody
	}
}

func (s state) Play(by rules.Seat, move string) (state, rules.Played, error) {
	if err := s.Status().Admit(by); err != nil {
		return s, rules.Played{}, err
	}
	switch {
	case by != rules.Chance:
		return s.choose(by, move)
	case s.trials == nil:
		return s.layTrials(move)
	default:
		return s.deal(move)
	}
}

func (s state) choose(by rules.Seat, move string) (state, rules.Played, error) {
	recipe, err := parseRecipe(move, s.players[by].hand, s.players[by].catalysts)
	if err != nil {
		return s, rules.Played{}, err
	}
	s.players[by].choice = new(recipe.mix(s.players[by].hand))
	played := rules.Played{Move: recipe.String(), Public: chooseWord}
	if s.players[by.Other()].choice != nil {
		values := s.scoreRound().Values
		played.Answer = fmt.Sprintf("%d,%d", values[0], values[1])
	}
	return s, played, nil
}

// scoreRound holds the trial once both have chosen.
func (s *state) scoreRound() Result {
	result := Result{Stake: s.stake()}
	for seat := range s.players {
		p := &s.players[seat]
		result.Choices[seat] = *p.choice
		p.drink()
		result.Values[seat] = p.hero.Stats().Of(s.trials[len(s.results)].Stat)
		p.hero.NextTurn()
	}
	if result.Winner = leader(result.Values[0] - result.Values[1]); result.Winner.IsPlayer() {
		s.players[result.Winner].points += result.Stake
	}
	s.results, s.dealsDue = append(slices.Clip(s.results), result), 1
	return result
}

// stake is the present trial's prize with all that ties have carried to it, or 0 if there is none.
func (s state) stake() int {
	round := len(s.results)
	if round == len(s.trials) {
		return 0
	}
	stake := s.trials[round].Prize
	if round > 0 && s.results[round-1].Winner == rules.Nobody {
		stake += s.results[round-1].Stake
	}
	return stake
}

// drink carries out the player's choice, and spends what it is made of.
func (p *player) drink() {
	choice := p.choice
	p.hero.Drink(choice.Brew)
	var kept []potion.Potion
	for i, held := range p.hand {
		if !slices.Contains(choice.Places, i+1) {
			kept = append(kept, held)
		}
	}
	p.catalysts = slices.DeleteFunc(slices.Clone(p.catalysts), func(n int) bool { return n == choice.Catalyst })
	p.hand, p.choice = kept, nil
}
