package hangman

import (
	"errors"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/internal/boards"
)

var wordList = &boards.List{
	Limit: lesson.MaxSize, Option: "alphabet", Read: readList,
	Fixed: rules.Options{"mode": rules.TwoWay, "words": "any"},
}

func readList(text []byte, options rules.Options) (secrets []boards.Secret, err error) {
	words, err := lesson.Read(text, options)
	for _, word := range words {
		fault, _ := errors.AsType[*rules.Refusal](word.Fault)
		secrets = append(secrets, boards.Secret{Line: word.Line, Text: word.Text, Hint: word.Hint, Move: word.Move, Fault: fault})
	}
	return secrets, err
}
