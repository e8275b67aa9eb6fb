package hangman

import (
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/internal/boards"
)

var wordList = &boards.List{
	Limit: lesson.MaxSize, Option: "alphabet", Read: lesson.Preview, Split: lesson.Split, Progress: progress,
	Fixed: rules.Options{"mode": rules.TwoWay, "words": "any"},
}

func progress(view any) (all []boards.Progress) {
	for _, side := range view.(hangman.View).Sides {
		p := newPuzzle(boards.Scene{}, side)
		all = append(all, boards.Progress{
			Guesser: side.Guesser, Stage: side.Stage, Begun: p.Last != nil, Secret: strings.Join(p.Secret, ""), Shown: p.shown(),
			Misses: append(p.missedLetters(), p.WrongSolves...),
		})
	}
	return all
}
