// Package potion is the arithmetic of potions, and the hero who drinks them.
//
// A [Potion] is a plain value: assigning it makes a copy, and == compares all four of its numbers.
// The package knows nothing of the duel that is played with it.
package potion

import "fmt"

// Stat names one of a hero's three qualities.
type Stat string

// The stats.
const (
	Strength     Stat = "strength"
	Agility      Stat = "agility"
	Intelligence Stat = "intelligence"
)

// AllStats returns the stats in the order in which they are written.
func AllStats() [3]Stat { return [3]Stat{Strength, Agility, Intelligence} }

// Stats is an amount of each stat.
type Stats struct {
	Strength     int `json:"strength"`
	Agility      int `json:"agility"`
	Intelligence int `json:"intelligence"`
}

// Of returns the amount of one stat, or 0 for a name that is no stat.
func (s Stats) Of(stat Stat) int {
	switch stat {
	case Strength:
		return s.Strength
	case Agility:
		return s.Agility
	case Intelligence:
		return s.Intelligence
	default:
		return 0
	}
}

func (s Stats) plus(t Stats) Stats {
	return Stats{s.Strength + t.Strength, s.Agility + t.Agility, s.Intelligence + t.Intelligence}
}

func (s Stats) times(n int) Stats { return Stats{s.Strength * n, s.Agility * n, s.Intelligence * n} }

// Potion adds to a hero's stats for a number of turns.
type Potion struct {
	// Duration is how many turns are left.
	Duration int `json:"duration"`
	Stats
}

// New returns a potion of any stats.
func New(duration, strength, agility, intelligence int) Potion {
	return Potion{duration, Stats{strength, agility, intelligence}}
}

// OfStrength returns a potion that gives strength alone.
func OfStrength(duration, amount int) Potion { return New(duration, amount, 0, 0) }

// OfAgility returns a potion that gives agility alone.
func OfAgility(duration, amount int) Potion { return New(duration, 0, amount, 0) }

// OfIntelligence returns a potion that gives intelligence alone.
func OfIntelligence(duration, amount int) Potion { return New(duration, 0, 0, amount) }

// Add returns p + q: the stats added, and the shorter duration.
func (p Potion) Add(q Potion) Potion { return Potion{min(p.Duration, q.Duration), p.plus(q.Stats)} }

// Sub returns p − q: the stats subtracted, and the longer duration.
func (p Potion) Sub(q Potion) Potion {
	return Potion{max(p.Duration, q.Duration), p.plus(q.times(-1))}
}

// Mul returns p × n: the stats multiplied, and the same duration.
func (p Potion) Mul(n int) Potion { return Potion{p.Duration, p.times(n)} }

// NextTurn takes a turn off the duration, and reports whether that made it 0. A potion that is
// spent already stays as it is.
func (p *Potion) NextTurn() (ranOut bool) {
	if p.Duration <= 0 {
		return false
	}
	p.Duration--
	return p.Duration == 0
}

func (p Potion) String() string {
	return fmt.Sprintf("Potion(duration=%d, strength=%d, agility=%d, intelligence=%d)",
		p.Duration, p.Strength, p.Agility, p.Intelligence)
}
