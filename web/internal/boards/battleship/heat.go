package battleship

import (
	"fmt"
	"math"
)

// patch is the coach's rating of one square, drawn so that its area is in proportion.
type patch struct {
	column, row int
	percent     int
}

// patchesOf lists the squares of a heat map that are rated at all.
func patchesOf(heat []string) (patches []patch) {
	for row, ratings := range heat {
		for column, percent := range []byte(ratings) {
			if percent > 0 {
				patches = append(patches, patch{column, row, int(percent)})
			}
		}
	}
	return patches
}

// heatMap returns the coach's rating of each square as a percentage of the best, if the next shot
// goes at this sea.
func (w *sea) heatMap() []string {
	size := len(w.Rows)
	if len(w.scene.Heat) != size*size || !w.scene.Status.ToAct.Has(w.owner.Other()) {
		return nil
	}
	percents := make([]byte, size*size)
	for i, rating := range w.scene.Heat {
		percents[i] = byte(math.Round(100 * rating))
	}
	return rowsOf(percents, size)
}

func (p patch) isBest() bool { return p.percent == 100 }

// transform lays a unit square, which is drawn round the origin, in the middle of the patch's square.
func (p patch) transform() string {
	const widest = 0.86
	return fmt.Sprintf("translate(%d.5 %d.5)scale(%.2f)", p.column, p.row, widest*math.Sqrt(float64(p.percent)/100))
}

func (p patch) opacity() string { return fmt.Sprintf("%.2f", 0.2+0.005*float64(p.percent)) }
