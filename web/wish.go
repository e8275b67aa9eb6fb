package web

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"net/url"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// Wish is what the form on a game's page asks for.
type Wish struct {
	Settings rooms.Settings
	Seat     rules.Seat
}

// ReadWish reads the form on a game's page. A field that is absent keeps its default.
func ReadWish(lang *i18n.Lang, game *rules.Game, form url.Values) (Wish, error) {
	options := chosenOptions(lang, designOf(game.Name()), form)
	clock, err := rooms.ParseTimeControl(form.Get("clock"))
	wish := Wish{Settings: rooms.Settings{
		Game: game.Name(), Options: options, Clock: clock,
		Bot: rules.Level(form.Get("bot")), Listed: form.Get("listed") != "no",
	}}
	switch seat := form.Get("seat"); {
	case game.Players(options) == 1:
		wish.Settings.Bot = ""
	case seat == "1":
		wish.Seat = 1
	case seat != "0":
		wish.Seat = rules.Seat(rand.IntN(2))
	}
	return wish, err
}

// chosenOptions lays a form over what suits the reader's language, and that over the defaults.
func chosenOptions(lang *i18n.Lang, design *boards.Board, form url.Values) rules.Options {
	options := rules.Options{}
	if design.Suggest != nil {
		maps.Copy(options, design.Suggest(lang))
	}
	for _, preset := range design.Presets {
		if preset.Name == form.Get("preset") {
			maps.Copy(options, preset.Options)
		}
	}
	for _, option := range design.Game.Options() {
		options[option.Name] = cmp.Or(form.Get(option.Name), options[option.Name], option.Default)
	}
	for name := range options {
		if !applies(design, name, options) {
			delete(options, name)
		}
	}
	return options
}

func applies(design *boards.Board, option string, options rules.Options) bool {
	other, value, conditional := strings.Cut(design.OnlyWhen[option], "=")
	return !conditional || options[other] == value
}
