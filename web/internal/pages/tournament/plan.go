package tournament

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
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/ui/forms"
	"github.com/parlour/parlour/web/internal/ui/gameform"
	"github.com/parlour/parlour/web/internal/words"
)

var formats = []party.Format{party.Swiss, party.Arena, party.RoundRobin, party.Knockout}

// defaultMix is the form as it opens: short games that differ, and that no opening decides.
var defaultMix = url.Values{
	"play-hangman": {"yes"}, "play-mastermind": {"yes"}, "play-dice": {"yes"},
	"play-tictactoe": {"yes"}, "tictactoe.preset": {"five"},
}

// DefaultMix returns the games that the form opens with, as far as they are offered.
func DefaultMix(offered rules.Games) []party.Game {
	plan, _ := ReadPlan(i18n.Match("en"), offered, defaultMix)
	return plan.Games
}

// ReadPlan reads the form on [PlanPage].
func ReadPlan(lang *i18n.Lang, offered rules.Games, form url.Values) (party.Plan, error) {
	plan := party.Plan{Name: strings.TrimSpace(form.Get("name")), Format: party.Format(form.Get("format")), Bot: rules.Level(form.Get("bot"))}
	for _, game := range offered {
		if name := game.Name(); form.Has(playField(name)) {
			plan.Games = append(plan.Games, party.Game{Name: name, Options: gameform.Options(lang, games.Board(name), gameform.Under(form, name+"."))})
		}
	}
	rounds, err := readInt(form, "rounds")
	if err != nil {
		return plan, err
	}
	seconds, err := readInt(form, "countdown")
	if err != nil {
		return plan, err
	}
	if plan.Minutes, err = readInt(form, "minutes"); err != nil {
		return plan, err
	}
	plan.Rounds, plan.Countdown = rounds, time.Duration(seconds)*time.Second
	plan.Clock, err = rooms.ParseTimeControl(form.Get("clock"))
	return plan, err
}

// readInt reads a number that is too small to overflow a duration. An empty field is 0.
func readInt(form url.Values, name string) (int, error) {
	n, err := strconv.ParseInt(cmp.Or(form.Get(name), "0"), 10, 32)
	if err != nil {
		return 0, rules.Refuse("bad-field", "field", name)
	}
	return int(n), nil
}

func playField(game string) string { return "play-" + game }

// variantFields offers a game's presets and headline options. It leaves out the mode, which the
// tournament sets.
func variantFields(lang *i18n.Lang, game string, form url.Values) (fields []forms.Field) {
	board := games.Board(game)
	for _, f := range gameform.Fields(lang, board, gameform.Under(form, game+".")) {
		if f.Name == "preset" || f.Name != "mode" && slices.Contains(board.Headline, f.Name) {
			f.Name, f.Label = game+"."+f.Name, games.Title(lang, game)+" · "+f.Label
			fields = append(fields, f)
		}
	}
	return fields
}

func formatField(lang *i18n.Lang, form url.Values) forms.Field {
	f := forms.Field{Name: "format", Label: lang.T("tournament.plan.format"), Value: cmp.Or(form.Get("format"), string(formats[0]))}
	for _, format := range formats {
		f.Add(string(format), lang.T("tournament.format."+string(format)))
	}
	return f
}

func roundsField(lang *i18n.Lang, form url.Values) forms.Field {
	f := forms.Field{
		Name: "rounds", Label: lang.T("tournament.plan.rounds"), Value: form.Get("rounds"),
		Choices: []forms.Choice{{Value: "", Label: lang.T("tournament.plan.auto")}},
	}
	for _, n := range strings.Fields("3 4 5 6 7 9") {
		f.Add(n, n)
	}
	return f
}

func minutesField(lang *i18n.Lang, form url.Values) forms.Field {
	f := forms.Field{Name: "minutes", Label: lang.T("tournament.plan.minutes"), Value: cmp.Or(form.Get("minutes"), strconv.Itoa(party.DefaultMinutes))}
	for _, n := range strings.Fields("10 20 30 45 60") {
		f.Add(n, n)
	}
	return f
}

// roundClockField leaves out having no clock, with which one table could hold up everybody.
func roundClockField(lang *i18n.Lang, form url.Values) forms.Field {
	f := gameform.ClockField(lang, url.Values{"clock": {cmp.Or(form.Get("clock"), gameform.QuickestClock)}})
	f.Choices = f.Choices[1:]
	return f
}

func byeField(lang *i18n.Lang, form url.Values) forms.Field {
	f := forms.Field{Name: "bot", Label: lang.T("tournament.plan.odd"), Value: form.Get("bot"), Choices: []forms.Choice{{Value: "", Label: lang.T("tournament.plan.bye")}}}
	for _, level := range []rules.Level{rules.Easy, rules.Medium, rules.Hard} {
		f.Add(string(level), words.BotLevel(lang, level))
	}
	return f
}

func countdownField(lang *i18n.Lang, form url.Values) forms.Field {
	seconds := func(d time.Duration) string { return strconv.Itoa(int(d.Seconds())) }
	f := forms.Field{Name: "countdown", Label: lang.T("tournament.plan.countdown"), Default: seconds(party.DefaultCountdown)}
	f.Value = cmp.Or(form.Get("countdown"), f.Default)
	for _, d := range []time.Duration{30 * time.Second, party.DefaultCountdown, 2 * time.Minute, 5 * time.Minute} {
		f.Add(seconds(d), words.TimeControl(lang, rooms.TimeControl{Bank: d}))
	}
	return f
}
