package hangman

import "testing"

func TestEveryMissAddsToTheDrawingAndTheLastCompletesIt(t *testing.T) {
	for lives := 1; lives <= 12; lives++ {
		if start := strokesDrawn(lives, 0); start < 0 || start > gallowsStrokes {
			t.Errorf("%d lives start with %d strokes", lives, start)
		}
		for misses := range lives {
			if strokesDrawn(lives, misses+1) <= strokesDrawn(lives, misses) {
				t.Errorf("miss %d of %d adds nothing", misses+1, lives)
			}
		}
		if end := strokesDrawn(lives, lives); end != len(strokes) {
			t.Errorf("%d lives end with %d strokes", lives, end)
		}
	}
}
