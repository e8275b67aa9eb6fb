package main

import (
	"math"
	"math/rand/v2"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/evaluate"
)

const (
	epochs = 2
	// A weight's step is rate over the root of its squared gradients so far, which start at damping.
	// So a feature that is seldom met stays small.
	rate, damping = 4, 0.3
)

// model is a logistic regression of the samples' shares, by AdaGrad.
type model struct {
	*evaluate.Patterns
	// terms has each feature's weight on a full board and on an empty one.
	terms [][2]term
}

type term struct{ weight, gradients float32 }

// fit returns the evaluation that fits the samples, and its mean squared error on some that it was not shown.
func fit(v *engine.Variant, samples []sample) (_ *evaluate.Patterns, loss float64) {
	m := model{Patterns: evaluate.NewPatterns(v)}
	m.terms = make([][2]term, len(m.Weights))
	shown, unseen := samples[:len(samples)-len(samples)/50], samples[len(samples)-len(samples)/50:]
	rng := rand.New(rand.NewPCG(1, 1))
	for range epochs {
		for _, i := range rng.Perm(len(shown)) {
			m.learn(shown[i])
		}
	}
	for feature, term := range m.terms {
		m.Weights[feature] = evaluate.Weight{Early: round(term[0].weight), Late: round(term[1].weight)}
	}
	for _, s := range unseen {
		miss := share(float64(m.Score(s.Position)*(1-2*int(s.Position.Turn)))) - float64(s.Share)
		loss += miss * miss / float64(len(unseen))
	}
	return m.Patterns, loss
}

func round(weight float32) int16 { return int16(math.Round(float64(weight * evaluate.Unit))) }

func (m *model) learn(s sample) {
	var room [2][evaluate.MostFeatures]uint32
	p := s.Position
	white, black := m.AppendFeatures(room[0][:0], p), m.AppendFeatures(room[1][:0], m.Turned(p))
	pieces, full := m.Fullness(p)
	early := float32(pieces) / float32(full)
	lead := float32(m.Material(p)) + m.sum(white, early) - m.sum(black, early)
	// An ending leaves about the same share of any lead that is near this one.
	reference := int(math.Copysign(max(math.Abs(float64(lead)), 48), float64(lead)))
	kept := float32(m.InEnding(p, reference)) / float32(reference)
	gradient := kept * (s.Share - float32(share(float64(kept*lead))))
	m.step(white, early, gradient)
	m.step(black, early, -gradient)
}

func (m *model) sum(features []uint32, early float32) (sum float32) {
	for _, i := range features {
		sum += early*m.terms[i][0].weight + (1-early)*m.terms[i][1].weight
	}
	return sum
}

func (m *model) step(features []uint32, early, gradient float32) {
	gradients := [2]float32{early * gradient, (1 - early) * gradient}
	for _, i := range features {
		for phase, g := range gradients {
			t := &m.terms[i][phase]
			t.gradients += g * g
			t.weight += rate * g / float32(math.Sqrt(float64(damping+t.gradients)))
		}
	}
}
