package gameform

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
	"github.com/parlour/parlour/web/internal/games"
)

// Read returns the settings and the seat that a game's form asks for. A field that is absent keeps
// its default, and an absent seat is drawn at random.
func Read(lang *i18n.Lang, game *rules.Game, form url.Values) (rooms.Settings, rules.Seat, error) {
	board := games.Board(game.Name())
	options := Options(lang, board, form)
	clock, err := readClock(form)
	settings := rooms.Settings{
		Game: game.Name(), Options: options, Clock: clock,
		Bot: rules.Level(form.Get("bot")), Listed: form.Get("listed") != "no", ByLink: form.Get("listed") == "link",
	}
	var seat rules.Seat
	switch asked := form.Get("seat"); {
	case game.Players(options) == 1:
		settings.Bot = ""
	case namesSeat(board, options, asked, 1):
		seat = 1
	case !namesSeat(board, options, asked, 0):
		seat = rules.Seat(rand.IntN(2))
	}
	return settings, seat, err
}

// Options returns the options that a form asks for. An option that it leaves out comes from its
// preset, or else from the board's suggestion for the reader's language, or else from the defaults.
func Options(lang *i18n.Lang, board *boards.Board, form url.Values) rules.Options {
	options := rules.Options{}
	if board.Suggest != nil {
		maps.Copy(options, board.Suggest(lang))
	}
	for _, preset := range board.Presets {
		if preset.Name == form.Get("preset") {
			maps.Copy(options, preset.Options)
		}
	}
	for _, option := range board.Game.Options() {
		options[option.Name] = cmp.Or(form.Get(option.Name), options[option.Name], option.Default)
	}
	for name := range options {
		if !board.Applies(name, options) {
			delete(options, name)
		}
	}
	return options
}

// Under returns the fields whose names have a prefix, as a game's own form would name them.
func Under(form url.Values, prefix string) url.Values {
	own := url.Values{}
	for name, values := range form {
		if option, ok := strings.CutPrefix(name, prefix); ok {
			own[option] = values
		}
	}
	return own
}
