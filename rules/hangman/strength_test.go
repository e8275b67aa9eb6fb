package hangman

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/internal/lexicon"
	"github.com/parlour/parlour/rules/rulestest"
)

// guessAt plays a bot against a secret with six lives, and returns its moves and whether it won.
func guessAt(tb testing.TB, guesser bot, name, set string, rng *rand.Rand) (moves []string, won bool) {
	tb.Helper()
	match := rulestest.Start(tb, Game, rules.Options{"alphabet": name, "lives": "6"}, "0 "+set)
	for match.Status().Outcome == nil {
		move := guesser.move(tb.Context(), 1, match.View(1).(View), rng)
		var err error
		if match, _, err = match.Play(1, move); err != nil {
			tb.Fatalf("%s: %q: %v", set, move, err)
		}
		moves = append(moves, move)
	}
	return moves, match.Status().Outcome.Winner == 1
}

// percentSolved takes words as the word lists spell them.
func percentSolved(tb testing.TB, guesser bot, a *alphabet, words []string) float64 {
	tb.Helper()
	wins, rng := 0, rand.New(rand.NewPCG(1, 2))
	for _, word := range words {
		if _, won := guessAt(tb, guesser, a.name, "set "+a.write(a.transliterate(word)), rng); won {
			wins++
		}
	}
	return 100 * float64(wins) / float64(len(words))
}

// sample draws different words that have five or more letters and no apostrophe.
func sample(words []string, count int, seed uint64) []string {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return utf8.RuneCountInString(word) < 5 || strings.Contains(word, "'")
	})
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words[:count]
}

// holdOut parts a tenth of the words from the rest. A possessive goes with its noun, which it would
// otherwise teach to the model.
func holdOut(words []string) (kept, held []string) {
	for _, word := range words {
		if stem, _, _ := strings.Cut(word, "'"); crc32.ChecksumIEEE([]byte(stem))%10 == 0 {
			held = append(held, word)
		} else {
			kept = append(kept, word)
		}
	}
	return kept, held
}

func TestEachLevelGuessesAndSetsBetterThanTheLast(t *testing.T) {
	if testing.Short() {
		t.Skip("the rates need many matches")
	}
	a := alphabets()["en"]
	words := sample(a.list.Words(), 60, 1)
	e, m, h := percentSolved(t, easy, a, words), percentSolved(t, medium, a, words), percentSolved(t, hard, a, words)
	if m < e+15 || h < m+15 {
		t.Errorf("easy, medium and hard solve %.0f%%, %.0f%% and %.0f%%", e, m, h)
	}

	var hits [3]int
	rng := rand.New(rand.NewPCG(1, 3))
	for level, setter := range []bot{easy, medium, hard} {
		for range 300 {
			moves, won := guessAt(t, easy, a.name, "set "+a.vocabulary().hardestOf(setter.drafts, rng).text, rng)
			if hits[level] += len(moves); !won {
				hits[level] -= 6
			}
		}
	}
	if hits[1] > hits[0]*9/10 || hits[2] > hits[1]*9/10 {
		t.Errorf("a guesser hits the words of easy, medium and hard %v times", hits)
	}
}

func TestHardSolvesPhrasesOnceItIsSure(t *testing.T) {
	for name, text := range map[string]string{
		"en":      "Yesterday’s newspaper, 2 umbrellas!",
		"sr-Latn": "in|jekcija, džemper",
	} {
		moves, won := guessAt(t, hard, name, "set "+text, nil)
		if !won || !strings.HasPrefix(moves[len(moves)-1], "solve ") {
			t.Errorf("%s: hard played %q", text, moves)
		}
	}
}

func TestTheCoachCountsWordsAndNamesABetterLetter(t *testing.T) {
	moves := []rules.Move{{By: 0, Text: "set quizzical"}}
	for _, guess := range []string{"e", "z", "solve quizzicar", "q", "solve quizzical"} {
		moves = append(moves, rules.Move{By: 1, Text: guess})
	}
	remarks, err := Game.Review(t.Context(), nil, moves)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range map[int]string{0: "", 1: "good", 2: "better", 3: "wrong-solve", 5: "solved"} {
		if remarks[i].Code != want {
			t.Errorf("%s got %v, want %q", moves[i].Text, remarks[i], want)
		}
	}
	withoutE := slices.DeleteFunc(alphabets()["en"].list.Words(), func(word string) bool {
		return len(word) != len("quizzical") || strings.ContainsAny(word, "e'")
	})
	if got := remarks[1].Args[1]; got != len(withoutE) {
		t.Errorf("%v words fit after e, want %d", got, len(withoutE))
	}
	if got, want := remarks[2].Args[2:4], []any{"best", "i"}; !slices.Equal(got, want) {
		t.Errorf("z got %v, want %v", got, want)
	}
}

func BenchmarkStrength(b *testing.B) {
	const count, listedTarget = 2000, 94.0
	for seed, test := range []struct {
		name       string
		heldTarget float64
	}{{"en", 80}, {"ru", 77}, {"sr-Cyrl", 72}, {"sr-Latn", 72}, {"de", 75}, {"es", 75}, {"fr", 75}} {
		b.Run(test.name, func(b *testing.B) {
			a := alphabets()[test.name]
			kept, held := holdOut(a.list.Words())
			// This bot's list and model are both built from the kept words alone.
			partial, unread := lexicon.New(kept), hard
			unread.read = func(*alphabet) reader { return partial.Read }

			words := sample(a.list.Words(), count, uint64(100+seed))
			listed := percentSolved(b, hard, a, words)
			unlisted := percentSolved(b, unread, a, sample(held, count, uint64(200+seed)))
			b.ReportMetric(percentSolved(b, easy, a, words), "easy-%")
			b.ReportMetric(percentSolved(b, medium, a, words[:count/20]), "medium-%")
			b.ReportMetric(listed, "hard-%")
			b.ReportMetric(unlisted, "hard-held-out-%")
			if listed < listedTarget || unlisted < test.heldTarget {
				b.Errorf("hard solves %.1f%% of listed words and %.1f%% of held-out ones, want %v%% and %v%%",
					listed, unlisted, listedTarget, test.heldTarget)
			}
		})
	}
}

// The slowest move builds the largest lexicon, and then has the model fill the longest word.
func BenchmarkSlowestMove(b *testing.B) {
	a := alphabets()["sr-Cyrl"]
	view := puzzle{alphabet: a, lives: 6, secret: slices.Repeat(phrase{{"а", "а"}}, maxText)}.View(false)
	for b.Loop() {
		a.estimateOf(b.Context(), view, lexicon.New(a.list.Words()).Read, 0)
	}
}
