package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

var formats = []party.Format{party.Swiss, party.RoundRobin, party.Knockout}

// ReadPlan reads the form on [PlanPage].
func ReadPlan(lang *i18n.Lang, games rules.Games, form url.Values) (party.Plan, error) {
	plan := party.Plan{Name: strings.TrimSpace(form.Get("name")), Format: party.Format(form.Get("format")), Bot: rules.Level(form.Get("bot"))}
	for _, game := range games {
		if name := game.Name(); form.Has(playField(name)) {
			plan.Games = append(plan.Games, party.Game{Name: name, Options: chosenOptions(lang, designOf(name), formOfGame(form, name))})
		}
	}
	rounds, err := wholeField(form, "rounds")
	if err != nil {
		return plan, err
	}
	seconds, err := wholeField(form, "countdown")
	if err != nil {
		return plan, err
	}
	plan.Rounds, plan.Countdown = rounds, time.Duration(seconds)*time.Second
	plan.Clock, err = rooms.ParseTimeControl(form.Get("clock"))
	return plan, err
}

// wholeField reads a number that is too small to overflow a duration. An empty field is 0.
func wholeField(form url.Values, name string) (int, error) {
	n, err := strconv.ParseInt(cmp.Or(form.Get(name), "0"), 10, 32)
	if err != nil {
		return 0, rules.Refuse("bad-field", "field", name)
	}
	return int(n), nil
}

func playField(game string) string { return "play-" + game }

// formOfGame returns the fields named "GAME.option", as the game's own form would name them.
func formOfGame(form url.Values, game string) url.Values {
	own := url.Values{}
	for name, values := range form {
		if option, ok := strings.CutPrefix(name, game+"."); ok {
			own[option] = values
		}
	}
	return own
}

// variantFields offers the few choices that make a game a different one. The mode is not the
// host's to choose.
func variantFields(lang *i18n.Lang, game string, form url.Values) (fields []field) {
	design := designOf(game)
	for _, f := range formFields(lang, design, formOfGame(form, game)) {
		if f.name == "preset" || f.name != "mode" && slices.Contains(design.Headline, f.name) {
			f.name, f.label = game+"."+f.name, title(lang, game)+" · "+f.label
			fields = append(fields, f)
		}
	}
	return fields
}

func formatField(lang *i18n.Lang, form url.Values) field {
	f := field{name: "format", label: lang.T("tournament.plan.format"), value: cmp.Or(form.Get("format"), string(formats[0]))}
	for _, format := range formats {
		f.choices = append(f.choices, choice{string(format), lang.T("tournament.format." + string(format))})
	}
	return f
}

func roundsField(lang *i18n.Lang, form url.Values) field {
	f := field{
		name: "rounds", label: lang.T("tournament.plan.rounds"), value: form.Get("rounds"),
		choices: []choice{{"", lang.T("tournament.plan.auto")}},
	}
	for _, n := range strings.Fields("3 4 5 6 7 9") {
		f.choices = append(f.choices, choice{n, n})
	}
	return f
}

// roundClockField leaves out having no clock, with which one table could hold up everybody.
func roundClockField(lang *i18n.Lang, form url.Values) field {
	f := clockField(lang, url.Values{"clock": {cmp.Or(form.Get("clock"), offeredClocks[0])}})
	f.choices = f.choices[1:]
	return f
}

func oddOneField(lang *i18n.Lang, form url.Values) field {
	f := field{name: "bot", label: lang.T("tournament.plan.odd"), value: form.Get("bot"), choices: []choice{{"", lang.T("tournament.plan.bye")}}}
	for _, level := range []rules.Level{rules.Easy, rules.Medium, rules.Hard} {
		f.choices = append(f.choices, choice{string(level), playerName(lang, rooms.Player{Bot: level})})
	}
	return f
}

func countdownField(lang *i18n.Lang, form url.Values) field {
	seconds := func(d time.Duration) string { return strconv.Itoa(int(d.Seconds())) }
	f := field{name: "countdown", label: lang.T("tournament.plan.countdown"), value: cmp.Or(form.Get("countdown"), seconds(party.DefaultCountdown))}
	for _, d := range []time.Duration{30 * time.Second, party.DefaultCountdown, 2 * time.Minute, 5 * time.Minute} {
		f.choices = append(f.choices, choice{seconds(d), clockWords(lang, rooms.TimeControl{Bank: d})})
	}
	return f
}
