package web

import (
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/region/figure"
	"github.com/parlour/parlour/web/i18n"
)

func TestFiguresCanBeTypedAsEachLanguageWritesThem(t *testing.T) {
	const example = "quiz.plan.secret.region.example"
	english := strings.Split(i18n.Match("en").T(example), "\n")
	for _, lang := range i18n.Languages() {
		lines := strings.Split(lang.T(example), "\n")
		if len(lines) != len(english) || len(lines) < 6 {
			t.Fatalf("%s has the example %q", lang.Code, lines)
		}
		for i, line := range lines {
			want, _ := figure.Parse(english[i])
			for _, typed := range []string{line, strings.ToUpper(line)} {
				if got, err := figure.Parse(typed); err != nil || got != want {
					t.Errorf("%s: %q is %v, %v; want %v", lang.Code, typed, got, err, want)
				}
			}
		}
	}
}
