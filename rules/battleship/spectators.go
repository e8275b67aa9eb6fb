package battleship

import "github.com/parlour/parlour/rules"

// sealedPoints is the most that a spectator earns for a square. One in five holds a ship, so it is few.
const sealedPoints = 100

// comment counts what each gunner has left to sink or to hit. A lone gunner with no limit is sure to win.
func comment(view View) rules.Commentary {
	c := view.Commentary(func(sea Sea) rules.Comment {
		if sea.Settings.Answers == sunk {
			return rules.Comment{Topic: "ships", N: len(sea.Lengths) - len(sea.Sunk)}
		}
		return rules.Comment{Topic: "hits", N: sea.HitsLeft}
	}, func(Sea) int { return 0 })
	if sea := view.Sides[0].Puzzle; len(view.Sides) == 1 {
		c.Decided = sea.ShotsLeft == nil || *sea.ShotsLeft < sea.HitsLeft
	}
	return c
}

// ReadSealed implements [rules.Guessable]. It takes a square that has not been shot.
func (p puzzle) ReadSealed(text string) (string, error) {
	square, err := p.unshotSquare(text)
	return board.Name(square), err
}

// JudgeSealed implements [rules.Guessable]. The board has given away the squares beside a hit.
func (p puzzle) JudgeSealed(text string) int {
	square, _ := board.Parse(text)
	if ships := p.fleet.area(); !ships.has(square) || ships.and(p.shots).grown(edgewise).has(square) {
		return 0
	}
	return sealedPoints
}
