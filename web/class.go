package web

import (
	"maps"
	"net/url"
	"slices"

	"github.com/parlour/parlour/rooms"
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

// ReadClassWish reads the form that pairs everyone. Given the host's secrets, it returns those that
// can be dealt, at least two, and a two-way match.
func ReadClassWish(lang *i18n.Lang, game *rules.Game, form url.Values, secrets []string) (rooms.Settings, []string, error) {
	wish, err := ReadWish(lang, game, classForm(lang, game, form, secrets))
	if err != nil {
		return wish.Settings, nil, err
	}
	dealt, err := playable(game, wish.Settings.Options, secrets)
	if err == nil && len(secrets) > 0 && len(dealt) < 2 {
		err = rules.Refuse("too-few-secrets")
	}
	return wish.Settings, dealt, err
}

func playable(game *rules.Game, options rules.Options, secrets []string) ([]string, error) {
	match, _, err := game.Start(options)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(secrets), func(move string) bool {
		_, _, err := match.Play(0, move)
		return err != nil
	}), nil
}

// classForm fits a form to the host's secrets, so that a list in Russian is played in Russian.
func classForm(lang *i18n.Lang, game *rules.Game, given url.Values, secrets []string) url.Values {
	design, form := designOf(game.Name()), url.Values{}
	maps.Copy(form, given)
	if len(secrets) == 0 || design.List == nil {
		return form
	}
	for name, value := range design.List.Fixed {
		form.Set(name, value)
	}
	name, options := design.List.Option, chosenOptions(lang, design, form)
	if form.Has(name) {
		return form
	}
	for _, value := range append([]string{options[name]}, listField(lang, game.Name(), form).values()...) {
		options[name] = value
		if fitting, _ := playable(game, options, secrets); len(fitting) == len(secrets) {
			form.Set(name, value)
			break
		}
	}
	return form
}

func classFields(lang *i18n.Lang, game *rules.Game, secrets []string) []field {
	design := designOf(game.Name())
	return slices.DeleteFunc(formFields(lang, design, classForm(lang, game, nil, secrets)), func(f field) bool {
		fixed := len(secrets) > 0 && design.List != nil && design.List.Fixed[f.name] != ""
		return fixed || f.name == "seat" || f.name == "listed"
	})
}

// listField is the control for the option by which a game's list is judged.
func listField(lang *i18n.Lang, game string, form url.Values) field {
	design := designOf(game)
	fields := formFields(lang, design, form)
	return fields[slices.IndexFunc(fields, func(f field) bool { return f.name == design.List.Option })]
}

func (f field) values() (values []string) {
	for _, c := range f.choices {
		values = append(values, c.value)
	}
	return values
}

func classPath(game string) string { return "/host/pair/" + game }
