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

// Board draws hangman.
var Board = boards.Define(boards.Definition[hangman.View]{
	Setup: boards.Setup{
		Game:       hangman.Game,
		Cover:      cover(),
		Analysable: true,
		Role:       boards.ContestRole,
		List:       wordList,
		Headline:   []string{"alphabet"},
		Suggest:    ownAlphabet,
	},
	Draw:     draw,
	Prompt:   prompt,
	Attempts: boards.ContestAttempts(readAttempt),
	News:     news,
	Note:     note,
	Text:     drawText,
	Entry:    entry,
	Rules:    []int{1, 2, 3},

	Question: question,
	Reveal:   reveal,
})

// ownAlphabet chooses the one that is named by the reader's language tag, if there is one.
func ownAlphabet(lang *i18n.Lang) rules.Options {
	options := rules.Options{"alphabet": lang.Code}
	if _, _, err := hangman.Game.Start(options); err != nil {
		return rules.Options{}
	}
	return options
}

func prompt(s boards.Scene, view hangman.View) string {
	if boards.Setting(view) {
		return s.Awaited("hangman.setting")
	}
	return s.Awaited("hangman.guessing")
}

func news(s boards.Scene, view hangman.View, last rooms.Move) string {
	if last.Answer == "" {
		return s.About(last.By, "hangman.has-set")
	}
	text := answer(s, view.Sides[last.By.Other()])
	if len(view.Sides) > 1 && last.By != s.Seat {
		return s.Names[last.By] + ": " + text
	}
	return text
}

// answer says what the latest guess at a word did.
func answer(s boards.Scene, side rules.Side[hangman.Board]) string {
	attempt, guess := side.Puzzle, side.Puzzle.Last
	letter, misses := strings.ToUpper(guess.Letter), attempt.Lives-attempt.LivesLeft
	switch {
	case side.Stage == rules.Solved && misses == 0:
		return s.T("hangman.news.flawless")
	case side.Stage == rules.Solved:
		return s.T("hangman.news.solved", "n", misses)
	case side.Stage == rules.Failed:
		return s.T("hangman.news.failed")
	case guess.Solve != "":
		return s.T("hangman.news.wrong", "n", attempt.LivesLeft)
	case guess.Hit:
		return s.T("hangman.news.hit", "letter", letter, "n", places(attempt, guess.Letter))
	default:
		return s.T("hangman.news.miss", "letter", letter, "n", attempt.LivesLeft)
	}
}

// places counts the cells that a key has uncovered.
func places(attempt hangman.Board, key string) (n int) {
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
