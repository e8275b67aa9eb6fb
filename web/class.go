package web

import (
	"maps"
	"net/url"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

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

func (f field) values() (values []string) {
	for _, c := range f.choices {
		values = append(values, c.value)
	}
	return values
}
