// Package lists has the pages on which the host keeps lists of secrets, such as a teacher's words,
// and checks how one was read before it is used.
package lists

import (
	"errors"
	"net/url"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/pages/quizplan"
	"github.com/parlour/parlour/web/internal/ui/gameform"
)

// RefusalDoubtful is the code for a list that the host must check before it is used.
const RefusalDoubtful = "list-doubtful"

// SecretList is the page on which the host gives a game its lists of secrets.
type SecretList struct {
	Game string
	// Limit is the largest list, in bytes.
	Limit int
}

// Of reports false unless there is such a game, and it takes a list.
func Of(game string) (SecretList, bool) {
	for _, board := range games.Boards() {
		if board.Game.Name() == game && board.List != nil {
			return SecretList{game, board.List.Limit}, true
		}
	}
	return SecretList{}, false
}

// Path returns the page's address.
func (l SecretList) Path() string { return "/host/lists/" + l.Game }

// Option returns the name of the game's option that decides which secrets can be played.
func (l SecretList) Option() string { return games.Board(l.Game).List.Option }

// ListedSecrets is all that was found in a list, usable or not.
type ListedSecrets []boards.Secret

// Read is for a list that nobody will look over. It refuses one whose reading is doubtful, or of which
// nothing can be used, and then still returns what it found.
func (l SecretList) Read(lang *i18n.Lang, text []byte, form url.Values) (ListedSecrets, error) {
	board := games.Board(l.Game)
	reading, err := board.List.Read(text, gameform.Options(lang, board, form), nil)
	found := secretsOf(reading.Words)
	switch {
	case err != nil:
	case len(found.Moves()) == 0:
		err = rules.Refuse("list-unusable")
	case len(reading.Doubts) > 0:
		err = rules.Refuse(RefusalDoubtful)
	}
	return found, err
}

func secretsOf(words []lesson.Word) (secrets ListedSecrets) {
	for _, word := range words {
		fault, _ := errors.AsType[*rules.Refusal](word.Fault)
		secrets = append(secrets, boards.Secret{Line: word.Line, Text: word.Text, Hint: word.Hint, Move: word.Move, Fault: fault})
	}
	return secrets
}

// Moves returns the moves that set the usable secrets.
func (l ListedSecrets) Moves() (moves []string) {
	for _, secret := range l {
		if secret.Fault == nil {
			moves = append(moves, secret.Move)
		}
	}
	return moves
}

func (l ListedSecrets) unusable() ListedSecrets {
	return slices.DeleteFunc(slices.Clone(l), func(secret boards.Secret) bool { return secret.Fault == nil })
}

// QuizPath returns the path of the form for a quiz, filled in with rounds from a list that is in use.
func (l SecretList) QuizPath(list rooms.List) string {
	const usualRounds = 8
	return quizplan.ListPath(l.Game, rules.Options{l.Option(): list.Option}, min(len(list.Moves), usualRounds))
}
