package web

import (
	"net/url"
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// SecretList is the page on which the host gives a game a list of secrets.
type SecretList struct {
	Game string
	// Limit is the largest list, in bytes.
	Limit int
}

// SecretListOf reports false unless there is such a game, and it takes a list.
func SecretListOf(game string) (SecretList, bool) {
	for _, design := range designs {
		if design.Game.Name() == game && design.List != nil {
			return SecretList{game, design.List.Limit}, true
		}
	}
	return SecretList{}, false
}

// Path returns the page's address.
func (l SecretList) Path() string { return "/host/lists/" + l.Game }

// ListedSecrets is all that was found in a list, usable or not.
type ListedSecrets []boards.Secret

// Read refuses a list of which nothing can be used, and then still returns what it found.
func (l SecretList) Read(lang *i18n.Lang, text []byte, form url.Values) (ListedSecrets, error) {
	design := designOf(l.Game)
	found, err := design.List.Read(text, chosenOptions(lang, design, form))
	if err == nil && len(ListedSecrets(found).Moves()) == 0 {
		err = rules.Refuse("list-unusable")
	}
	return found, err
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

// listField is the control for the option by which a game's list is judged.
func listField(lang *i18n.Lang, game string, form url.Values) field {
	design := designOf(game)
	fields := formFields(lang, design, form)
	return fields[slices.IndexFunc(fields, func(f field) bool { return f.name == design.List.Option })]
}
