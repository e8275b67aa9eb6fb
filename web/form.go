package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// field is one control of the form: a row of choices, a slider, or a line of text.
type field struct {
	name, label, value string
	choices            []choice
	min, max           int
	// onlyWhen is the "name=value" that the field depends on, if any.
	onlyWhen string
}

type choice struct{ value, label string }

var offeredClocks = []string{"180+2", "300+3", "600+5", "30/move"}

func formFields(lang *i18n.Lang, design *boards.Board, form url.Values) (fields []field) {
	game, options := design.Game.Name(), chosenOptions(lang, design, form)
	var preset boards.Preset
	if len(design.Presets) > 0 {
		f := field{name: "preset", label: lang.T("setup.preset"), value: cmp.Or(form.Get("preset"), design.Presets[0].Name)}
		for _, preset = range design.Presets {
			f.choices = append(f.choices, choice{preset.Name, lang.T(game + ".preset." + preset.Name)})
		}
		fields = append(fields, f)
	}
	for _, option := range design.Game.Options() {
		if _, covered := preset.Options[option.Name]; covered || len(option.Choices) == 1 {
			continue
		}
		f := field{
			name: option.Name, label: optionWords(lang, game, option.Name, "label"),
			value: cmp.Or(options[option.Name], option.Default), min: option.Min, max: option.Max,
			onlyWhen: design.OnlyWhen[option.Name],
		}
		for _, value := range option.Choices {
			f.choices = append(f.choices, choice{value, valueWords(lang, game, option, value)})
		}
		fields = append(fields, f)
	}
	if seat, differs := seatField(lang, design, form); differs {
		fields = append(fields, seat)
	}
	return append(fields, clockField(lang, form), field{
		name: "listed", label: lang.T("setup.listed.label"), value: cmp.Or(form.Get("listed"), "yes"),
		choices: []choice{{"yes", lang.T("setup.listed.yes")}, {"no", lang.T("setup.listed.no")}},
	})
}

// seatField offers the roles, and reports false if the game has none. Two-way, the seats are alike.
func seatField(lang *i18n.Lang, design *boards.Board, form url.Values) (field, bool) {
	f := field{name: "seat", label: lang.T("setup.seat"), value: cmp.Or(form.Get("seat"), "any")}
	options := chosenOptions(lang, design, form)
	if mode := options["mode"]; mode == rules.OneWay || mode == rules.TwoWay {
		options["mode"], f.onlyWhen = rules.OneWay, "mode="+rules.OneWay
	}
	for seat := range rules.Seat(2) {
		f.choices = append(f.choices, choice{seat.String(), capital(design.Role(lang, options, seat))})
	}
	f.choices = append(f.choices, choice{"any", lang.T("setup.either")})
	return f, f.choices[0].label != ""
}

func clockField(lang *i18n.Lang, form url.Values) field {
	f := field{name: "clock", label: lang.T("setup.clock"), value: form.Get("clock"), choices: []choice{{"", lang.T("setup.no-clock")}}}
	offered := offeredClocks
	if !slices.Contains(offered, f.value) {
		offered = append(slices.Clip(offered), f.value) // a link may bring any other
	}
	for _, text := range offered {
		if clock, _ := rooms.ParseTimeControl(text); !clock.IsZero() {
			f.choices = append(f.choices, choice{text, clockWords(lang, clock)})
		}
	}
	return f
}

func (f field) id() string { return "field-" + f.name }

func (f field) number() int {
	n, _ := strconv.Atoi(f.value)
	return min(max(n, f.min), f.max)
}

func capital(text string) string {
	first := initial(text)
	return first + strings.TrimPrefix(text, strings.ToLower(first))
}

// soloChoice returns the "name=value" that makes a game one for a single player, or "" if none does.
func soloChoice(game *rules.Game) string {
	for _, option := range game.Options() {
		for _, value := range option.Choices {
			if _, options, err := game.Start(rules.Options{option.Name: value}); err == nil && game.Players(options) == 1 {
				return option.Name + "=" + value
			}
		}
	}
	return ""
}
