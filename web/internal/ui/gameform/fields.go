// Package gameform turns a game's options into the fields of a form, and reads that form back.
// A game's page, the console's pairing and the plans of tournaments and quizzes all use it.
package gameform

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/ui/forms"
)

// Fields returns the fields of a game's form, with the values that form already holds. What most
// people choose comes first: the kind of game, the role, the headline options and the clock. The
// other fields are rare, and free text comes last.
func Fields(lang *i18n.Lang, board *boards.Board, form url.Values) []forms.Field {
	var kind, rest, texts []forms.Field
	if len(board.Presets) > 0 {
		kind = append(kind, presetField(lang, board, form))
	}
	for _, f := range OptionFields(lang, board, form) {
		switch {
		case f.Name == "mode" || f.Name == "variant":
			f.Rare = false
			kind = append(kind, f)
		case len(f.Choices) == 0 && f.Max == 0:
			texts = append(texts, f)
		default:
			rest = append(rest, f)
		}
	}
	if seat, differs := seatField(lang, board, form); differs {
		kind = append(kind, seat)
	}
	return slices.Concat(kind, rest, []forms.Field{ClockField(lang, form), listedField(lang, form)}, texts)
}

func presetField(lang *i18n.Lang, board *boards.Board, form url.Values) forms.Field {
	f := forms.Field{Name: "preset", Label: lang.T("setup.preset"), Value: cmp.Or(form.Get("preset"), board.Presets[0].Name)}
	for _, preset := range board.Presets {
		f.Add(preset.Name, lang.T(board.Game.Name()+".preset."+preset.Name))
	}
	return f
}

// OptionFields leaves out the options that presets set, and those that offer no choice.
func OptionFields(lang *i18n.Lang, board *boards.Board, form url.Values) (fields []forms.Field) {
	game, options, defaults := board.Game.Name(), Options(lang, board, form), Options(lang, board, nil)
	for _, option := range board.Game.Options() {
		covered := slices.ContainsFunc(board.Presets, func(p boards.Preset) bool { return p.Options[option.Name] != "" })
		if covered || len(option.Choices) == 1 {
			continue
		}
		f := forms.Field{
			Name: option.Name, Label: games.OptionLabel(lang, game, option.Name),
			Value: cmp.Or(options[option.Name], option.Default), Default: cmp.Or(defaults[option.Name], option.Default),
			Min: option.Min, Max: option.Max,
			OnlyWhen: board.OnlyWhen[option.Name], Rare: !slices.Contains(board.Headline, option.Name),
		}
		for _, value := range option.Choices {
			f.Add(value, games.ValueLabel(lang, game, option, value))
		}
		fields = append(fields, f)
	}
	return fields
}

func listedField(lang *i18n.Lang, form url.Values) forms.Field {
	f := forms.Field{Name: "listed", Label: lang.T("setup.listed.label"), Default: "link", Rare: true}
	f.Value = cmp.Or(form.Get("listed"), f.Default)
	for _, value := range []string{"link", "yes", "no"} {
		f.Add(value, lang.T("setup.listed."+value))
	}
	return f
}

// ListField is the field for the option that decides which secrets of the host's list can be used.
func ListField(lang *i18n.Lang, game string, form url.Values) forms.Field {
	board := games.Board(game)
	fields := Fields(lang, board, form)
	return fields[slices.IndexFunc(fields, func(f forms.Field) bool { return f.Name == board.List.Option })]
}
