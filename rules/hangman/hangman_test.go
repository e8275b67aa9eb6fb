package hangman

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestSuite(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{
		Game: Game,
		Variants: []rules.Options{
			{"alphabet": "ru", "lives": "12", "mode": "two-way"},
			{"alphabet": "de"}, {"alphabet": "es"}, {"alphabet": "fr"},
			{"alphabet": "sr-Cyrl", "lives": "1"},
			{"alphabet": "sr-Latn", "words": "dictionary", "mode": "two-way"},
		},
		Twin:      twin,
		Disclosed: disclosed,
		Scripts: []rulestest.Script{
			{Lines: []string{
				"1 e", "0 set Straße", "0 set Café 24! // Open all night", "1 E", "1 é", "1 z", "1 ab",
				"1 solve cake", "1 solve C-A-K-E", "1 c", "1 solve CAFE",
			}},
			{Options: rules.Options{"alphabet": "sr-Latn", "mode": "two-way", "words": "dictionary", "lives": "2"}, Lines: []string{
				"0 set injekcija", "0 set in|jekcija", "0 a", "1 set Konj // Životinja",
				"1 nj", "0 NJ", "1 j", "1 č", "0 n", "0 k", "0 o",
			}},
		},
	})
}

// spell is the tests' own reading of a bot's "set" move, which is one word in lower case.
func spell(options rules.Options, move string) (letters []string, hint string) {
	word, hint, _ := strings.Cut(strings.TrimPrefix(move, "set "), " // ")
	if options["alphabet"] == "sr-Latn" {
		word = strings.NewReplacer("lj", "ǉ", "nj", "ǌ", "dž", "ǆ", "|", "").Replace(word)
	}
	return strings.Split(word, ""), hint
}

// twin changes one letter. Under words=dictionary it takes another of the bot's words of that length.
func twin(options rules.Options, secret string, rng *rand.Rand) string {
	letters, hint := spell(options, secret)
	if options["words"] == "any" {
		keys := alphabets()[options["alphabet"]].keys
		letters[rng.IntN(len(letters))] = keys[rng.IntN(len(keys))]
		return "set " + strings.Join(letters, "|") + " // " + hint
	}
	alike := slices.DeleteFunc(slices.Clone(alphabets()[options["alphabet"]].vocabulary().words), func(word entry) bool {
		other, _ := spell(options, word.text)
		return len(other) != len(letters)
	})
	return "set " + alike[rng.IntN(len(alike))].text + " // " + hint
}

// disclosed is the row of blanks, with the letters that the other seat has asked for.
func disclosed(options rules.Options, secret rulestest.Move, later []rulestest.Move) string {
	letters, _ := spell(options, secret.Move)
	for i, letter := range letters {
		key := strings.NewReplacer("ё", "е", "ǉ", "lj", "ǌ", "nj", "ǆ", "dž").Replace(letter)
		if !slices.ContainsFunc(later, func(m rulestest.Move) bool { return m.By != secret.By && m.Move == key }) {
			letters[i] = "_"
		}
	}
	return strings.Join(letters, "")
}

func firstPuzzle(match rules.Match, viewer rules.Seat) Board {
	return match.View(viewer).(View).Sides[0].Puzzle
}

// row writes the guesser's cells, with brackets round a cell of several characters.
func row(match rules.Match) string {
	var text strings.Builder
	for _, cell := range firstPuzzle(match, 1).Cells {
		switch {
		case cell.Kind == Blank:
			text.WriteString("_")
		case len([]rune(cell.Text)) > 1:
			text.WriteString("[" + cell.Text + "]")
		default:
			text.WriteString(cell.Text)
		}
	}
	return text.String()
}

func TestOutcomes(t *testing.T) {
	for _, test := range []struct {
		mode, lines string
		want        rules.Outcome
	}{
		{"one-way", "0 set a-ha; 1 z; 1 a; 1 h", rules.Outcome{Winner: 1, Reason: "solved"}},
		{"one-way", "0 set cat; 1 z; 1 solve elephant", rules.Outcome{Winner: 0, Reason: "unsolved"}},
		{"two-way", "0 set a; 1 set b; 1 y; 1 z; 0 z; 0 b", rules.Outcome{Winner: 0, Reason: "solved"}},
		{"two-way", "0 set cat; 1 set b; 0 z; 0 b; 1 c; 1 a; 1 t", rules.Outcome{Winner: 1, Reason: "better"}},
		{"two-way", "0 set ox; 1 set b; 0 solve b; 1 o; 1 x", rules.Outcome{Winner: rules.Nobody, Reason: "tie"}},
		{"two-way", "0 set ox; 1 set b; 1 o; 1 y; 1 z; 0 y; 0 z", rules.Outcome{Winner: rules.Nobody, Reason: "tie"}},
	} {
		match := rulestest.Start(t, Game, rules.Options{"mode": test.mode, "lives": "2"}, strings.Split(test.lines, "; ")...)
		if got := match.Status().Outcome; got == nil || *got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.lines, got, test.want)
		}
	}
}

// The suite's bots neither solve nor write capitals and accents.
func TestBlanksAndWrongSolvesGiveNothingAway(t *testing.T) {
	for alphabet, texts := range map[string][3]string{
		"en":      {"Café", "milk", "cafes"},
		"ru":      {"Ёж", "ум", "ежи"},
		"sr-Latn": {"Ljudi", "n|jam", "ljud"},
	} {
		var views [2]any
		for i := range views {
			match := rulestest.Start(t, Game, rules.Options{"alphabet": alphabet}, "0 set "+texts[i], "1 solve "+texts[2])
			views[i] = []any{match.View(1), match.View(rules.Spectator)}
			rulestest.Refused(t, match, "1 solve  "+strings.ToUpper(texts[2])+"!", "already-tried")
		}
		if !reflect.DeepEqual(views[0], views[1]) {
			t.Errorf("%s and %s can be told apart:\n%+v\n%+v", texts[0], texts[1], views[0], views[1])
		}
	}
}

// The suite's twins differ in one letter, which a refusal might happen not to depend on.
func TestRefusalsAreTheSameForUnlikeSecrets(t *testing.T) {
	for _, probe := range []string{"e", "q", "b", "ж", "ab", "solve", "solve dog", "solve x", "solve elephants"} {
		var errs [2]error
		for i, secret := range []string{"Abe", "zoë"} {
			match := rulestest.Start(t, Game, nil, "0 set "+secret, "1 e", "1 q", "1 solve dog")
			_, _, errs[i] = match.Play(1, probe)
		}
		if !reflect.DeepEqual(errs[0], errs[1]) {
			t.Errorf("%s: %#v or %#v", probe, errs[0], errs[1])
		}
	}
}
