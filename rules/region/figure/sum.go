package figure

import "math"

// Sum adds numbers by Neumaier's compensated method, so that a million small areas are not lost
// beside one large one. The zero value is an empty sum.
type Sum struct{ rounded, lost float64 }

// Add adds x.
func (s *Sum) Add(x float64) {
	next := s.rounded + x
	if math.Abs(s.rounded) >= math.Abs(x) {
		s.lost += (s.rounded - next) + x
	} else {
		s.lost += (x - next) + s.rounded
	}
	s.rounded = next
}

// Value returns the sum so far.
func (s *Sum) Value() float64 { return s.rounded + s.lost }

// Total returns the compensated sum of the figures' areas.
func Total(figures []Figure) float64 {
	var sum Sum
	for _, f := range figures {
		sum.Add(f.Area())
	}
	return sum.Value()
}
