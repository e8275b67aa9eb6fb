package hangman

import "strings"

// strokes is the whole picture in the order that it is drawn, on a 100×100 sheet: six strokes of
// gallows, then six of figure.
var strokes = [...]string{
	"M6 94q34-2 70 0",
	"M22 93q-2-44 0-87",
	"M35 93q-6-8-13-15",
	"M17 8q28-2 55-1",
	"M22 26q8-10 18-18",
	"M66 7q1 7 0 14",
	"M67 21c-14-1-15 20-1 20s13-20-1-20",
	"M66 41q1 13 0 25",
	"M66 47q-6 4-12 12",
	"M66 47q7 4 12 12",
	"M66 66q-5 7-10 17",
	"M66 66q6 7 10 17",
}

const gallowsStrokes = 6

// rain is the picture for children: a cloud gathers over the sun, and then it pours.
var rain = [len(strokes)]string{
	"M6 94q44-2 88 0",
	"M72 17c4-13 22-9 19 4-1 4-4 6-7 6",
	"M22 34q28 1 56 0",
	"M22 34c-14-2-11-19 3-17",
	"M25 17C29 1 55 1 59 15",
	"M59 15c12-5 30 12 19 19",
	"M24 44l-4 11",
	"M42 44l-4 11",
	"M60 44l-4 11",
	"M78 44l-4 11",
	"M29 64l-4 11M47 64l-4 11",
	"M65 64l-4 11M24 90q24-7 48 0",
}

func (p puzzle) picture() []string {
	if p.scene.Gentle {
		return rain[:]
	}
	return strokes[:]
}

// outline shows faintly what is still to be drawn.
func (p puzzle) outline() string { return strings.Join(p.picture(), "") }

// strokesDrawn returns how many strokes stand after some misses. Every miss adds at least one, and
// the last life completes the picture. With fewer lives than strokes, gallows stand from the start.
func strokesDrawn(lives, misses int) int {
	atStake := max(lives, len(strokes)-gallowsStrokes)
	return len(strokes) - atStake + atStake*misses/lives
}

// strokeOrder returns a stroke's place among those that one miss adds, so that they are
// drawn one after another. It is 0 for a stroke that no miss has added.
func strokeOrder(lives, misses, stroke int) int {
	for miss := range misses {
		if from := strokesDrawn(lives, miss); from <= stroke && stroke < strokesDrawn(lives, miss+1) {
			return stroke - from
		}
	}
	return 0
}
