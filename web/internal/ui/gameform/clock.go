package gameform

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/ui/forms"
	"github.com/parlour/parlour/web/internal/words"
)

// QuickestClock is the first of the time controls that a form offers.
const QuickestClock = "180+2"

// typedClock is the value of the field "clock" that leaves it to the fields "clock-…".
const typedClock = "other"

var (
	quickClocks = []string{QuickestClock, "300+3", "600+5", "30/move"}
	slowClocks  = []string{"86400/move", "259200/move"}
	unitSeconds = map[string]float64{"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
)

// ClockField offers the time controls for one sitting. Its first choice is to have no clock.
func ClockField(lang *i18n.Lang, form url.Values) forms.Field {
	return clockField(lang, form, quickClocks)
}

func clockField(lang *i18n.Lang, form url.Values, offered []string) forms.Field {
	f := forms.Field{Name: "clock", Label: lang.T("setup.clock"), Value: form.Get("clock"), Choices: []forms.Choice{{Value: "", Label: lang.T("setup.no-clock")}}}
	if !slices.Contains(offered, f.Value) {
		offered = append(slices.Clip(offered), f.Value) // a link may bring any other
	}
	for _, text := range offered {
		if clock, _ := rooms.ParseTimeControl(text); !clock.IsZero() {
			f.Add(text, breakAfterUnit(words.TimeControl(lang, clock)))
		}
	}
	return f
}

// breakAfterUnit lets a text such as "5 min + 3 s" wrap only after its first unit.
func breakAfterUnit(text string) string {
	const noBreak = "\u00a0"
	parts := strings.Fields(text)
	if len(parts) <= 2 {
		return strings.Join(parts, noBreak)
	}
	return strings.Join(parts[:2], noBreak) + " " + strings.Join(parts[2:], noBreak)
}

// WithAnyClock replaces the clock among a form's fields by one that also offers days, and a time typed by hand.
func WithAnyClock(lang *i18n.Lang, fields []forms.Field, form url.Values) []forms.Field {
	clock := clockField(lang, form, slices.Concat(quickClocks, slowClocks))
	clock.Add(typedClock, lang.T("setup.other-clock.choice"))
	typed := func(part, byDefault string, choices ...string) forms.Field {
		f := forms.Field{
			Name: "clock-" + part, Label: lang.T("setup.other-clock." + part), Value: cmp.Or(form.Get("clock-"+part), byDefault),
			OnlyWhen: "clock=" + typedClock, Numeric: choices == nil,
		}
		for _, choice := range choices {
			f.Add(choice, lang.T("setup.other-clock."+choice))
		}
		return f
	}
	increment := typed("increment", "0")
	increment.OnlyWhen += "&clock-for=match"
	at := slices.IndexFunc(fields, func(f forms.Field) bool { return f.Name == clock.Name })
	return slices.Replace(fields, at, at+1,
		clock, typed("time", "15"), typed("unit", "minutes", "seconds", "minutes", "hours", "days"), typed("for", "match", "match", "move"), increment)
}

func readClock(form url.Values) (rooms.TimeControl, error) {
	if form.Get("clock") != typedClock {
		return rooms.ParseTimeControl(form.Get("clock"))
	}
	// Whatever is no number gives a text that is no clock.
	seconds := func(typed string, unit float64) string {
		n, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(typed), ",", "."), 64)
		if err != nil {
			return "?"
		}
		return fmt.Sprintf("%.0f", math.Round(n*unit))
	}
	text := seconds(form.Get("clock-time"), unitSeconds[form.Get("clock-unit")])
	if form.Get("clock-for") == "move" {
		text += "/move"
	} else {
		text += "+" + seconds(cmp.Or(form.Get("clock-increment"), "0"), 1)
	}
	clock, err := rooms.ParseTimeControl(text)
	if err != nil {
		return clock, rules.Refuse("bad-typed-clock").Pointing("clock-time")
	}
	return clock, nil
}
