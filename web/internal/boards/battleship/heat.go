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

// patches lists the squares of the coach's heat map, if the next shot goes at this sea.
func (w sea) patches() (patches []patch) {
	for row := range w.Rows {
		for column := range w.Rows {
			if percent := w.heat(column, row); percent > 0 {
				patches = append(patches, patch{column, row, percent})
			}
		}
	}
	return patches
}

// heat returns a square's rating as a percentage of the best, or 0 where there is no heat map.
func (w sea) heat(column, row int) int {
	size := len(w.Rows)
	if len(w.scene.Heat) != size*size || !w.scene.Status.ToAct.Has(w.owner.Other()) {
		return 0
	}
	return int(math.Round(100 * w.scene.Heat[row*size+column]))
}

func (p patch) isBest() bool { return p.percent == 100 }

// transform lays a unit square, which is drawn round the origin, in the middle of the patch's square.
func (p patch) transform() string {
	const widest = 0.86
	return fmt.Sprintf("translate(%d.5 %d.5)scale(%.2f)", p.column, p.row, widest*math.Sqrt(float64(p.percent)/100))
}

func (p patch) opacity() string { return fmt.Sprintf("%.2f", 0.2+0.005*float64(p.percent)) }
