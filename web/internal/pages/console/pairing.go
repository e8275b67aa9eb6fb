package console

import (
	"maps"
	"net/url"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/pages/lobby"
	"github.com/parlour/parlour/web/internal/ui/forms"
	"github.com/parlour/parlour/web/internal/ui/gameform"
)

// ReadPairing reads the form that pairs everyone. Given the host's secrets, it returns those that
// can be dealt, at least two, and a two-way match.
func ReadPairing(lang *i18n.Lang, game *rules.Game, form url.Values, secrets []string) (rooms.Settings, []string, error) {
	settings, _, err := gameform.Read(lang, game, fitToSecrets(lang, game, form, secrets))
	if err != nil {
		return settings, nil, err
	}
	dealt, err := game.LegalOpenings(settings.Options, secrets)
	if err == nil && len(secrets) > 0 && len(dealt) < 2 {
		err = rules.Refuse("too-few-secrets")
	}
	return settings, dealt, err
}

// fitToSecrets fills in the options that the host's secrets need, so that a list in Russian is
// played in Russian.
func fitToSecrets(lang *i18n.Lang, game *rules.Game, given url.Values, secrets []string) url.Values {
	board, form := games.Board(game.Name()), url.Values{}
	maps.Copy(form, given)
	if len(secrets) == 0 || board.List == nil {
		return form
	}
	for name, value := range board.List.Fixed {
		form.Set(name, value)
	}
	name, options := board.List.Option, gameform.Options(lang, board, form)
	if form.Has(name) {
		return form
	}
	suggested := []forms.Choice{{Value: options[name]}}
	for _, choice := range append(suggested, gameform.ListField(lang, game.Name(), form).Choices...) {
		options[name] = choice.Value
		if fitting, _ := game.LegalOpenings(options, secrets); len(fitting) == len(secrets) {
			form.Set(name, choice.Value)
			break
		}
	}
	return form
}

func pairingFields(lang *i18n.Lang, game *rules.Game, form url.Values, secrets []string) []forms.Field {
	board := games.Board(game.Name())
	return slices.DeleteFunc(gameform.Fields(lang, board, fitToSecrets(lang, game, form, secrets)), func(f forms.Field) bool {
		fixed := len(secrets) > 0 && board.List != nil && board.List.Fixed[f.Name] != ""
		return fixed || f.Name == "seat" || f.Name == "listed"
	})
}

// countFree returns how many visitors are free, and the names of the others.
func countFree(here []lobby.Visitor) (free int, busy []string) {
	for _, visitor := range here {
		if visitor.Busy {
			busy = append(busy, visitor.Name)
		}
	}
	return len(here) - len(busy), busy
}
