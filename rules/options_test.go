package rules_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
)

func TestOptionsAreResolved(t *testing.T) {
	for _, test := range []struct{ given, want rules.Options }{
		{nil, rules.Options{"mode": "one-way", "tries": "2", "turns": ""}},
		{rules.Options{"mode": " ", "tries": "1"}, rules.Options{"mode": "one-way", "tries": "1", "turns": ""}},
		{
			rules.Options{"mode": " TWO-Way ", "tries": "09", "turns": " Any Text "},
			rules.Options{"mode": "two-way", "tries": "9", "turns": "Any Text"},
		},
	} {
		before := maps.Clone(test.given)
		if _, got, err := riddles.Start(test.given); err != nil || !maps.Equal(got, test.want) {
			t.Errorf("%v resolves to %v (error %v), want %v", before, got, err, test.want)
		}
		if !maps.Equal(test.given, before) {
			t.Errorf("the caller's options %v became %v", before, test.given)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, test := range []struct{ name, value, code, at string }{
		{"mode", "three-way", "option-choice", "mode"},
		{"tries", "0", "option-range", "tries"},
		{"tries", "10", "option-range", "tries"},
		{"tries", "1.5", "option-range", "tries"},
		{"turns", strings.Repeat("x", 4097), "too-long", "turns"},
		{"turns", "\xff", "not-utf8", "turns"},
		{"colour", "red", "unknown-option", ""},
	} {
		_, _, err := riddles.Start(rules.Options{test.name: test.value})
		refusal, ok := errors.AsType[*rules.Refusal](err)
		if !ok || refusal.Code != test.code || strings.Join(refusal.At, " ") != test.at {
			t.Errorf("%s=%.20q gives %#v, want %s at %q", test.name, test.value, err, test.code, test.at)
		}
	}
}
