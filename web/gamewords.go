package web

import (
	"maps"
	"slices"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

func title(lang *i18n.Lang, game string) string { return lang.T(game + ".title") }

func helpOf(lang *i18n.Lang, game string) (paragraphs []string) {
	for n := 1; n == 1 || lang.Has(game+".help."+strconv.Itoa(n)); n++ {
		paragraphs = append(paragraphs, lang.T(game+".help."+strconv.Itoa(n)))
	}
	return paragraphs
}

// optionWords finds a game's own words for an option, or else the ones that games share.
func optionWords(lang *i18n.Lang, game, option, part string) string {
	id := ".option." + option + "." + part
	if !lang.Has(game+id) && lang.Has("board"+id) {
		return lang.T("board" + id)
	}
	return lang.T(game + id)
}

func valueWords(lang *i18n.Lang, game string, option rules.Option, value string) string {
	if _, err := strconv.Atoi(value); err == nil || len(option.Choices) == 0 {
		return value
	}
	return optionWords(lang, game, option.Name, value)
}

// terms lists what a guest should know of a room before joining it.
func terms(lang *i18n.Lang, game string, options rules.Options, clock rooms.TimeControl) (list []string) {
	design := designOf(game)
	preset, isPreset := presetOf(design, options)
	if isPreset {
		list = append(list, lang.T(game+".preset."+preset.Name))
	}
	for _, option := range design.Game.Options() {
		value := options[option.Name]
		_, covered := preset.Options[option.Name]
		notable := value != option.Default || slices.Contains(design.Headline, option.Name)
		if covered || !notable || !applies(design, option.Name, options) {
			continue
		}
		words := optionWords(lang, game, option.Name, "label")
		if len(option.Choices) > 0 || option.Max > 0 {
			words += ": " + valueWords(lang, game, option, value)
		}
		list = append(list, words)
	}
	if !clock.IsZero() {
		list = append(list, clockWords(lang, clock))
	}
	return list
}

func presetOf(design *boards.Board, options rules.Options) (boards.Preset, bool) {
	for _, preset := range design.Presets {
		with := maps.Clone(options)
		maps.Copy(with, preset.Options)
		if maps.Equal(with, options) {
			return preset, true
		}
	}
	return boards.Preset{}, false
}
