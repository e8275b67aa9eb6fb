package rules

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Option declares one setting of a game. The declaration alone gives the form, the command line,
// the API and validation. An option is a list of Choices, a whole number from Min to Max, or,
// with neither, text that the game checks as it starts.
type Option struct {
	Name    string   `json:"name"`
	Default string   `json:"default"`
	Choices []string `json:"choices,omitempty"`
	Min     int      `json:"min,omitempty"`
	Max     int      `json:"max,omitempty"`
}

// Options holds values by option name.
type Options map[string]string

// Int returns a resolved option as a number, or 0 where it is a word such as "unlimited".
func (o Options) Int(name string) int {
	n, _ := strconv.Atoi(o[name])
	return n
}

// resolve returns a canonical value for every declared option.
func resolve(declared []Option, given Options) (Options, error) {
	resolved := make(Options, len(declared))
	names := make([]string, len(declared))
	for i, option := range declared {
		value, err := option.canonical(given[option.Name])
		if err != nil {
			return nil, err
		}
		resolved[option.Name], names[i] = value, option.Name
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := resolved[name]; !known {
			return nil, Refuse("unknown-option", "option", name, "known", strings.Join(names, ", "))
		}
	}
	return resolved, nil
}

func (o Option) canonical(value string) (string, error) {
	value = strings.TrimSpace(value)
	switch {
	case value == "":
		return o.Default, nil
	case len(value) > maxText:
		return "", Refuse("too-long", "limit", maxText).Pointing(o.Name)
	case !utf8.ValidString(value):
		return "", Refuse("not-utf8").Pointing(o.Name)
	case len(o.Choices) > 0:
		for _, choice := range o.Choices {
			if strings.EqualFold(choice, value) {
				return choice, nil
			}
		}
		return "", Refuse(RefusalOptionChoice, "option", o.Name, "choices", strings.Join(o.Choices, ", ")).Pointing(o.Name)
	case o.Max > 0:
		n, err := strconv.Atoi(value)
		if err != nil || n < o.Min || n > o.Max {
			return "", Refuse("option-range", "option", o.Name, "min", o.Min, "max", o.Max).Pointing(o.Name)
		}
		return strconv.Itoa(n), nil
	default:
		return value, nil
	}
}
