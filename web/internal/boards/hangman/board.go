// Package hangman draws hangman.
package hangman

import (
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

type contest = rules.ContestView[hangman.View]

// Board is hangman's design.
var Board = boards.Define(boards.Design[contest]{
	Setup: boards.Setup{
		Game:     hangman.Game,
		Cover:    cover(),
		Role:     boards.ContestRole,
		List:     wordList,
		Headline: []string{"alphabet"},
		// Each language has an alphabet, which is named by the language's tag.
		Suggest: func(lang *i18n.Lang) rules.Options { return rules.Options{"alphabet": lang.Code} },
	},
	Draw:   draw,
	Prompt: prompt,
	News:   news,
	Note:   note,
	Text:   drawText,
	Entry:  entry,
	Rules:  []int{1, 2, 3},
})

func prompt(s boards.Scene, view contest) string {
	id := "hangman.guessing"
	for _, side := range view.Sides {
		if side.Stage == rules.Unset {
			id = "hangman.setting"
		}
	}
	switch toAct := s.Status.ToAct.List(); {
	case s.Acting():
		return s.About(s.Seat, id)
	case len(toAct) == 1:
		return s.About(toAct[0], id)
	default:
		return s.T(id + ".both")
	}
}

func news(s boards.Scene, view contest, last rooms.Move) string {
	if last.Answer == "" {
		return s.About(last.By, "hangman.has-set")
	}
	twoWay := len(view.Sides) > 1
	if twoWay && s.Seat == last.By.Other() {
		// Beside a player's own prompt, the opponent's lives would be taken for their own.
		return s.Names[last.By] + ": " + note(s, last) + "."
	}
	attempt := view.Sides[last.By.Other()].Puzzle
	guess := attempt.Last
	letter := strings.ToUpper(guess.Letter)
	var text string
	switch {
	case guess.Solve != "" && guess.Hit:
		text = s.T("hangman.news.solved")
	case guess.Solve != "":
		text = s.T("hangman.news.wrong", "n", attempt.LivesLeft)
	case guess.Hit:
		text = s.T("hangman.news.hit", "letter", letter, "n", places(attempt, guess.Letter))
	default:
		text = s.T("hangman.news.miss", "letter", letter, "n", attempt.LivesLeft)
	}
	if twoWay && last.By != s.Seat {
		return s.Names[last.By] + ": " + text
	}
	return text
}

// places counts the cells that a key has uncovered.
func places(attempt hangman.View, key string) (n int) {
	for _, c := range attempt.Cells {
		if c.Key == key {
			n++
		}
	}
	return n
}

// note leaves the secret out even for its setter, since the list of moves cannot be covered.
func note(s boards.Scene, move rooms.Move) string {
	if move.Answer == "" {
		return s.T("hangman.note.set")
	}
	return s.T("hangman.note."+move.Answer, "guess", strings.ToUpper(strings.TrimPrefix(move.Text, "solve ")))
}
