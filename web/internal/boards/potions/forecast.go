package potions

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/potions"
	"github.com/parlour/parlour/rules/potions/potion"
)

// column is one trial in the forecast. Its arrays are indexed by seat.
type column struct {
	stat  potion.Stat
	round int
	// values are the heroes' as they stand, and brewed with the choices that the viewer knows of.
	values, brewed [2]int
}

// columns returns the trials that a potion drunk now can reach or, after the last, the final ones.
func columns(view potions.View) (list []column) {
	now := len(view.Results)
	if now == len(view.Trials) {
		for round := max(0, now-potions.LongestDuration); round < now; round++ {
			values := view.Results[round].Values
			list = append(list, column{view.Trials[round].Stat, round, values, values})
		}
		return list
	}
	for round := now; round < min(now+potions.LongestDuration, len(view.Trials)); round++ {
		c := column{stat: view.Trials[round].Stat, round: round}
		for seat := range rules.Seat(2) {
			c.values[seat] = view.Forecast(seat, potion.Potion{})[round-now]
			c.brewed[seat] = view.Forecast(seat, choiceOf(view, seat).Brew)[round-now]
		}
		list = append(list, c)
	}
	return list
}

// standing says how a trial of the track stands: who took it, "tie", "now" or "ahead".
func standing(view potions.View, round int) string {
	switch {
	case round > len(view.Results):
		return "ahead"
	case round == len(view.Results):
		return "now"
	case view.Results[round].Winner == rules.Nobody:
		return "tie"
	default:
		return view.Results[round].Winner.String()
	}
}

// stars is what a trial was or is played for, as far as that is known.
func stars(view potions.View, round int) int {
	switch {
	case round < len(view.Results):
		return view.Results[round].Stake
	case round == len(view.Results):
		return view.Stake
	default:
		return view.Trials[round].Prize
	}
}
