package potion

import (
	"fmt"
	"slices"
)

// Hero drinks potions. The zero value has drunk none, and has 0 of every stat. Assigning a hero
// makes a copy, which drinks and ages by itself.
type Hero struct {
	effects []Potion // never written in place, since copies share it
}

// Drink puts a copy of p into effect. A spent potion does nothing.
func (h *Hero) Drink(p Potion) {
	if p.Duration > 0 {
		h.effects = append(slices.Clip(h.effects), p)
	}
}

// NextTurn ages every effect by one turn, and drops those that run out.
func (h *Hero) NextTurn() {
	var left []Potion
	for _, effect := range h.effects {
		if !effect.NextTurn() {
			left = append(left, effect)
		}
	}
	h.effects = left
}

// Effects lists the potions in effect, oldest first, each with the turns that it has left.
func (h Hero) Effects() []Potion { return append([]Potion{}, h.effects...) }

// Stats returns the sum of the effects.
func (h Hero) Stats() Stats {
	var sum Stats
	for _, effect := range h.effects {
		sum = sum.plus(effect.Stats)
	}
	return sum
}

func (h Hero) String() string {
	s := h.Stats()
	return fmt.Sprintf("Player {\nstrength: %d\nagility: %d\nintelligence: %d\n}", s.Strength, s.Agility, s.Intelligence)
}
