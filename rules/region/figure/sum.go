package figure

import "math"

// sum adds numbers by Neumaier's compensated method, so that a million small areas are not lost
// beside one large one. The zero value is an empty sum.
type sum struct{ rounded, lost float64 }

func (s *sum) add(x float64) {
	next := s.rounded + x
	if math.Abs(s.rounded) >= math.Abs(x) {
		s.lost += (s.rounded - next) + x
	} else {
		s.lost += (x - next) + s.rounded
	}
	s.rounded = next
}

func (s *sum) value() float64 { return s.rounded + s.lost }

// Total returns the compensated sum of the figures' areas.
func Total(figures []Figure) float64 {
	var total sum
	for _, f := range figures {
		total.add(f.Area())
	}
	return total.value()
}
