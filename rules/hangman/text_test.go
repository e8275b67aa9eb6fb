package hangman

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestAlphabets(t *testing.T) {
	for _, test := range []struct{ alphabet, secret, guess, want string }{
		{"en", "Café crème", "e", "___é __è_e"},
		{"en", "Cafe\u0301", "É", "___é"},
		{"en", "Việt İzmir", "i", "_i__ İ__i_"},
		{"en", "R2-D2,  it’s\u00a0$5!", "d", "_2-D2, __’_ $5!"},
		{"en", "itʼs", "solve it's", "itʼs"},
		{"en", "Café No. 5", "solve c|afeno7", "Café No. 5"},
		{"en", "enjoy", "n", "_n___"},
		{"de", "Straße", "ß", "____ß_"},
		{"de", "STRAẞE", "ẞ", "____ẞ_"},
		{"de", "Straße", "s", "S_____"},
		{"de", "Straße", "solve strasse", "______"},
		{"de", "Käsehaus", "a", "_____a__"},
		{"de", "Ka\u0308se", "Ä", "_ä__"},
		{"de", "Café", "e", "___é"},
		{"es", "año", "solve ano", "___"},
		{"es", "Ñandú", "n", "__n__"},
		{"es", "an\u0303o", "Ñ", "_ñ_"},
		{"es", "pingüino común", "u", "____ü___ ___ú_"},
		{"fr", "Œuf cœur", "e", "_e__ __e__"},
		{"fr", "coeur", "solve cœur", "coeur"},
		{"fr", "ex æquo", "a", "__ a____"},
		{"fr", "garçon déçu", "c", "___ç__ __ç_"},
		{"ru", "Ёлка и ель", "е", "Ё___ _ е__"},
		{"ru", "е\u0308ж ест", "Ё", "ё_ е__"},
		{"ru", "ёлка", "solve елка", "ёлка"},
		{"ru", "синий", "и", "_и_и_"},
		{"ru", "синии\u0306", "й", "____й"},
		{"ru", "мой", "solve мои", "___"},
		{"ru", "за\u0301мо\u0300к", "а", "_а___"},
		{"ru", "всѐ", "е\u0301", "__е"},
		{"sr-Cyrl", "Љиљан", "љ", "Љ_љ__"},
		{"sr-Cyrl", "инјекција", "њ", "_________"},
		{"sr-Latn", "Ljiljan", "LJ", "[Lj]_[lj]__"},
		{"sr-Latn", "ljiljan", "l", "_____"},
		{"sr-Latn", "ǈiǉan", "ǉ", "[Lj]_[lj]__"},
		{"sr-Latn", "DZ\u030cEP", "ǆ", "[DŽ]__"},
		{"sr-Latn", "konj", "j", "___"},
		{"sr-Latn", "on je", "nj", "__ __"},
		{"sr-Latn", "in|jekcija", "j", "__j____j_"},
		{"sr-Latn", "nad|živeti", "dž", "_________"},
		{"sr-Latn", "in|jekcija", "solve injekcija", "injekcija"},
		{"sr-Latn", "konj", "solve kon|j", "ko[nj]"},
		{"sr-Latn", "cčć", "c", "c__"},
		{"sr-Latn", "cčć", "c\u0301", "__ć"},
		{"sr-Latn", "kuća", "solve kuca", "____"},
		{"sr-Latn", "đak", "d", "___"},
	} {
		match := rulestest.Start(t, Game, rules.Options{"alphabet": test.alphabet}, "0 set "+test.secret, "1 "+test.guess)
		if got := row(match); got != test.want {
			t.Errorf("%s, then %s: got %s, want %s", test.secret, test.guess, got, test.want)
		}
	}
}

func TestKeys(t *testing.T) {
	for alphabet, want := range map[string]string{
		"en":      "a b c d e f g h i j k l m n o p q r s t u v w x y z",
		"de":      "a b c d e f g h i j k l m n o p q r s t u v w x y z ä ö ü ß",
		"es":      "a b c d e f g h i j k l m n ñ o p q r s t u v w x y z",
		"fr":      "a b c d e f g h i j k l m n o p q r s t u v w x y z",
		"ru":      "а б в г д её ж з и й к л м н о п р с т у ф х ц ч ш щ ъ ы ь э ю я",
		"sr-Cyrl": "а б в г д ђ е ж з и ј к л љ м н њ о п р с т ћ у ф х ц ч џ ш",
		"sr-Latn": "a b c č ć d dž đ e f g h i j k l lj m n nj o p r s š t u v z ž",
	} {
		var keys []string
		for _, key := range firstPuzzle(rulestest.Start(t, Game, rules.Options{"alphabet": alphabet}), 0).Keys {
			keys = append(keys, key.Letter+key.Also)
		}
		if got := strings.Join(keys, " "); got != want {
			t.Errorf("%s has the keys %s", alphabet, got)
		}
	}
}

func TestCanonicalText(t *testing.T) {
	for _, test := range []struct{ alphabet, move, want, public string }{
		{"en", "SET\tCafe\u0301   au lait  //  A   drink", "set Café au lait // A drink", "set // A drink"},
		{"en", "set cat //", "set cat", "set"},
		{"en", "set | c|at/ | // a // b http://c", "set cat/ // a // b http://c", "set // a // b http://c"},
		{"en", "set cook // 👩\u200d🍳 повар", "set cook // 👩\u200d🍳 повар", "set // 👩\u200d🍳 повар"},
		{"en", "set " + strings.Repeat("e\u0301", 80), "set " + strings.Repeat("é", 80), "set"},
		{"ru", "set за\u0301мок", "set замок", "set"},
		{"sr-Latn", "set |i|n||jekcija ǌ", "set in|jekcija nj", "set"},
	} {
		_, played, err := rulestest.Start(t, Game, rules.Options{"alphabet": test.alphabet}).Play(0, test.move)
		if want := (rules.Played{Move: test.want, Public: test.public}); err != nil || played != want {
			t.Errorf("%q: got %+v, %v, want %+v", test.move, played, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		alphabet, line, code string
		names                any
	}{
		{"en", "0 cat", "bad-set", nil},
		{"en", "0 settle", "bad-set", nil},
		{"en", "0 set 1984!", "no-letters", nil},
		{"en", "0 set // hint", "no-letters", nil},
		{"en", "0 set " + strings.Repeat("a", 81), "text-too-long", 80},
		{"en", "0 set " + strings.Repeat("a", 80) + " b", "text-too-long", 80},
		{"en", "0 set a // " + strings.Repeat("я", 121), "hint-too-long", 120},
		{"en", "0 set http://example", "double-slash", nil},
		{"en", "0 set a /|/ b", "double-slash", nil},
		{"en", "0 set Straße", "foreign-letter", "ß"},
		{"en", "0 set Æsop", "foreign-letter", "Æ"},
		{"en", "0 set søn", "foreign-letter", "ø"},
		{"en", "0 set ǉ", "foreign-letter", "ǉ"},
		{"en", "0 set 한", "foreign-letter", "한"},
		{"en", "0 set cаt", "cyrillic-letter", "а"},
		{"en", "0 set a\nb", "bad-character", "U+000A"},
		{"en", "0 set a\u202eb", "bad-character", "U+202E"},
		{"en", "0 set a\u200bb", "bad-character", "U+200B"},
		{"en", "0 set a\ufe0f", "bad-character", "U+FE0F"},
		{"en", "0 set a \u0301", "bad-character", "U+0301"},
		{"en", "0 set a\u0301\u0301\u0301", "bad-character", "U+0301"},
		{"en", "0 set a // \x1b[2J", "bad-character", "U+001B"},
		{"en", "0 set a // b\u2066c", "bad-character", "U+2066"},
		{"ru", "0 set кoт", "latin-letter", "o"},
		{"ru", "0 set ѓ", "foreign-letter", "ѓ"},
		{"sr-Cyrl", "0 set мой", "foreign-letter", "й"},
		{"sr-Latn", "0 set taxi", "foreign-letter", "x"},
		{"sr-Latn", "0 set café", "foreign-letter", "é"},
		{"en", "1 lj", "bad-guess", nil},
		{"en", "1 7", "bad-guess", nil},
		{"en", "1 set cat", "bad-guess", nil},
		{"en", "1 solve", "no-letters", nil},
		{"ru", "1 o", "latin-letter", "o"},
		{"ru", "1 solve кoт", "latin-letter", "o"},
		{"sr-Latn", "1 l|j", "bad-guess", nil},
		{"fr", "1 œ", "bad-guess", nil},
		{"es", "0 set Straße", "foreign-letter", "ß"},
	} {
		var before []string
		if test.line[0] == '1' {
			before = []string{"0 set " + alphabets()[test.alphabet].keys[0]}
		}
		match := rulestest.Start(t, Game, rules.Options{"alphabet": test.alphabet}, before...)
		if args := rulestest.Refused(t, match, test.line, test.code).Args; test.names != nil && !slices.Contains(args, test.names) {
			t.Errorf("%q: the refusal names %v, want %v", test.line, args, test.names)
		}
	}
}

func TestALetterAskedTwicePointsAtItsKey(t *testing.T) {
	match := rulestest.Start(t, Game, rules.Options{"alphabet": "ru"}, "0 set кот", "1 е")
	if at := rulestest.Refused(t, match, "1 Ё", "already-asked").At; !slices.Equal(at, []string{"е"}) {
		t.Errorf("the refusal points at %v", at)
	}
}

func TestDictionary(t *testing.T) {
	for _, test := range []struct{ alphabet, text, code, names string }{
		{"en", "I don’t like 'CAFÉS', 2 well-known", "", ""},
		{"en", "good qzx", "not-listed", "qzx"},
		{"en", "q-z", "not-listed", "q"},
		{"en", "cat'dog", "not-listed", "cat'dog"},
		{"en", "London", "not-listed", "London"},
		{"ru", "Ёлка и елка", "", ""},
		{"ru", "кошкка", "not-listed", "кошкка"},
		{"sr-Cyrl", "Коњ и инјекција", "", ""},
		{"sr-Latn", "Konj i in|jekcija", "", ""},
		{"sr-Latn", "Nadživeti", "needs-bar", "Nad|živeti"},
		{"sr-Latn", "l|jubav", "not-listed", "l|jubav"},
	} {
		options, line := rules.Options{"alphabet": test.alphabet, "words": "dictionary"}, "0 set "+test.text
		if test.code == "" {
			rulestest.Start(t, Game, options, line)
		} else if args := rulestest.Refused(t, rulestest.Start(t, Game, options), line, test.code).Args; args[1] != test.names {
			t.Errorf("%s: the refusal names %v, want %s", test.text, args[1], test.names)
		}
	}
}

// FuzzMoves offers a text as a secret and as a guess in every alphabet.
func FuzzMoves(f *testing.F) {
	for _, seed := range []string{"Café  // a // b", "in|jekcija ǅ", "за\u0301мок ё", "a/|/b", "İ", "nj", "a\u202e"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, a := range alphabets() {
			blank := rulestest.Start(t, Game, rules.Options{"alphabet": name})
			open := playCanonically(t, blank, 0, "set "+text)
			if open == nil {
				open = playCanonically(t, blank, 0, "set "+a.keys[0])
			}
			playCanonically(t, open, 1, text)
			playCanonically(t, open, 1, "solve "+text)
			secret := strings.Join(firstPuzzle(open, 0).Secret, "")
			if solved := playCanonically(t, open, 1, "solve "+secret); solved == nil || solved.Status().Outcome == nil {
				t.Errorf("%s: %q does not solve itself", name, secret)
			}
		}
	})
}

// playCanonically returns nil for a refused move. An accepted one must be safe to print, and give
// the same match from its canonical text and from its decomposed text.
func playCanonically(t *testing.T, match rules.Match, by rules.Seat, move string) rules.Match {
	next, played, err := match.Play(by, move)
	if err != nil {
		return nil
	}
	if strings.ContainsFunc(played.Move, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		t.Errorf("%q is stored as %q", move, played.Move)
	}
	for _, text := range []string{played.Move, norm.NFD.String(played.Move)} {
		again, replayed, err := match.Play(by, text)
		if err != nil || replayed != played || !reflect.DeepEqual(again.View(0), next.View(0)) {
			t.Errorf("%+q gives %+v, but %+q gives %+v, %v", move, played, text, replayed, err)
		}
	}
	return next
}
