package hangman

import (
	"slices"
	"strings"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/web/internal/boards"
)

const maxCostlyLetters = 7

func roundPuzzle(s boards.Scene, o *quiz.Overview) puzzle {
	return newPuzzle(s, o.Board.(hangman.View).Sides[0])
}

// costlyLetters returns the letters that cost most lives, the worst first.
func (p puzzle) costlyLetters(attempts []quiz.Attempt) (columns []boards.Column) {
	lost := map[string]int{}
	for _, attempt := range attempts {
		for _, move := range attempt.Moves {
			if move.Answer == string(hangman.Miss) {
				lost[move.Text]++
			}
		}
	}
	for _, key := range p.Keys {
		if n, face := lost[key.Letter], strings.ToUpper(key.Letter); n > 0 {
			says := p.scene.T("reveal.letter-cost", "letter", face, "n", n)
			columns = append(columns, boards.Column{Label: face, Count: n, Says: says, Bad: true})
		}
	}
	slices.SortStableFunc(columns, func(a, b boards.Column) int { return b.Count - a.Count })
	return columns[:min(len(columns), maxCostlyLetters)]
}
