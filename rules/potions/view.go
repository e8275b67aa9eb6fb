package potions

import (
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/potions/potion"
)

// View is the duel as one viewer knows it. Only [Player.Choice] differs between viewers.
type View struct {
	// Trials is the whole track. It is empty until chance has laid it.
	Trials []Trial `json:"trials"`
	// Results has one entry for each trial that is over, so its length indexes the present one.
	Results []Result `json:"results"`
	// Stake is the present trial's prize, with what ties have carried to it.
	Stake int `json:"stake"`
	// Players is indexed by seat.
	Players [2]Player `json:"players"`
}

// Trial is one round's test.
type Trial struct {
	Stat  potion.Stat `json:"stat"`
	Prize int         `json:"prize"`
}

// Result is how a trial went. Its arrays are indexed by seat.
type Result struct {
	Choices [2]Choice `json:"choices"`
	// Values are the heroes' amounts of the stat on trial.
	Values [2]int `json:"values"`
	// Stake is what was played for.
	Stake int `json:"stake"`
	// Winner is [rules.Nobody] after a tie.
	Winner rules.Seat `json:"winner"`
}

// Player is a seat as it stood when the round began, and whether it has chosen since.
type Player struct {
	Points int             `json:"points"`
	Hand   []potion.Potion `json:"hand"`
	// Catalysts lists the multipliers that are still unused.
	Catalysts []int `json:"catalysts"`
	// Effects are the potions at work in the hero. One of duration 1 counts in the present trial only.
	Effects []potion.Potion `json:"effects"`
	Chosen  bool            `json:"chosen"`
	// Choice is the secret of the present round. Only its maker gets it before the match is over.
	Choice *Choice `json:"choice,omitempty"`
}

// Choice is a pass or a drink.
type Choice struct {
	Recipe
	// Potions are what stood at the recipe's places.
	Potions []potion.Potion `json:"potions,omitempty"`
	// Brew is what the hero drinks. For a pass it is the zero potion, which does nothing.
	Brew potion.Potion `json:"brew,omitzero"`
}

func (c Choice) clone() Choice {
	c.Places, c.Potions = slices.Clone(c.Places), slices.Clone(c.Potions)
	return c
}

// Forecast returns a seat's value in the present trial and in each later one, if its hero drinks
// brew now and nothing afterwards.
func (v View) Forecast(seat rules.Seat, brew potion.Potion) []int {
	var hero potion.Hero
	for _, effect := range v.Players[seat].Effects {
		hero.Drink(effect)
	}
	hero.Drink(brew)
	var values []int
	for _, trial := range v.Trials[len(v.Results):] {
		values = append(values, hero.Stats().Of(trial.Stat))
		hero.NextTurn()
	}
	return values
}

func (s state) View(viewer rules.Seat) View {
	view := View{Trials: append([]Trial{}, s.trials...), Results: make([]Result, len(s.results)), Stake: s.stake()}
	for i, result := range s.results {
		result.Choices = [2]Choice{result.Choices[0].clone(), result.Choices[1].clone()}
		view.Results[i] = result
	}
	for seat, p := range s.players {
		view.Players[seat] = Player{
			Points:    p.points,
			Hand:      append([]potion.Potion{}, p.hand...),
			Catalysts: append([]int{}, p.catalysts...),
			Effects:   p.hero.Effects(),
			Chosen:    p.choice != nil,
		}
		if p.choice != nil && (viewer == rules.Seat(seat) || viewer == rules.Hindsight) {
			view.Players[seat].Choice = new(p.choice.clone())
		}
	}
	return view
}
