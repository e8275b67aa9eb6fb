package potions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/lazy"
	"github.com/parlour/parlour/rules/potions/potion"
)

const (
	passWord  = "pass"
	drinkWord = "drink"
	// chooseWord is all that others read of a pass or a drink.
	chooseWord = "choose"
)

// Recipe is what a player's move says.
type Recipe struct {
	// Places are one or two places in the hand, from 1. A pass has none.
	Places []int `json:"places,omitempty"`
	// Minus says that the second potion is taken from the first, and not added to it.
	Minus bool `json:"minus,omitempty"`
	// Catalyst multiplies the result. It is 0 if none is used.
	Catalyst int `json:"catalyst,omitempty"`
}

// String returns the recipe as a move.
func (r Recipe) String() string {
	if len(r.Places) == 0 {
		return passWord
	}
	move := drinkWord + " " + strconv.Itoa(r.Places[0])
	if len(r.Places) == 2 {
		sign := "+"
		if r.Minus {
			sign = "-"
		}
		move += sign + strconv.Itoa(r.Places[1])
	}
	if r.Catalyst != 0 {
		move += "*" + strconv.Itoa(r.Catalyst)
	}
	return move
}

var (
	drinkPattern = lazy.Regexp(`^drink\s*(\d{1,3})(?:\s*([+-])\s*(\d{1,3}))?(?:\s*\*\s*(-?\d{1,3}))?$`)
	// plainSigns lets a player type the signs as a board prints them.
	plainSigns = strings.NewReplacer("×", "*", "x", "*", "−", "-")
)

// parseRecipe reads a move, and checks that the player holds all that it calls for.
func parseRecipe(move string, hand []potion.Potion, catalysts []int) (Recipe, error) {
	move = plainSigns.Replace(strings.ToLower(move))
	if move == passWord {
		return Recipe{}, nil
	}
	parts := drinkPattern().FindStringSubmatch(move)
	if parts == nil {
		return Recipe{}, rules.Refuse("bad-choice", "pass", passWord, "drink", drinkWord)
	}
	first, sign, second, catalyst := parts[1], parts[2], parts[3], parts[4]
	r := Recipe{Places: []int{number(first)}, Minus: sign == "-", Catalyst: number(catalyst)}
	if second != "" {
		r.Places = append(r.Places, number(second))
	}
	for _, place := range r.Places {
		if place < 1 || place > len(hand) {
			return Recipe{}, rules.Refuse("no-potion", "place", place).Pointing("hand")
		}
	}
	switch {
	case second != "" && r.Places[0] == r.Places[1]:
		return Recipe{}, rules.Refuse("same-potion").Pointing(strconv.Itoa(r.Places[0]))
	case catalyst == "" || slices.Contains(catalysts, r.Catalyst):
		return r, nil
	case slices.Contains(Catalysts(), r.Catalyst):
		return Recipe{}, rules.Refuse("catalyst-spent", "catalyst", r.Catalyst).Pointing("*" + strconv.Itoa(r.Catalyst))
	default:
		return Recipe{}, rules.Refuse("no-catalyst")
	}
}

// number reads digits that a pattern has matched, or 0 for a part that was left out.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// mix follows a recipe that fits the hand.
func (r Recipe) mix(hand []potion.Potion) Choice {
	choice := Choice{Recipe: r}
	for i, place := range r.Places {
		next := hand[place-1]
		choice.Potions = append(choice.Potions, next)
		switch {
		case i == 0:
			choice.Brew = next
		case r.Minus:
			choice.Brew = choice.Brew.Sub(next)
		default:
			choice.Brew = choice.Brew.Add(next)
		}
	}
	if r.Catalyst != 0 {
		choice.Brew = choice.Brew.Mul(r.Catalyst)
	}
	return choice
}
