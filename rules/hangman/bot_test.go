package hangman

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/rulestest"
)

func TestEveryWordOfTheBotIsInTheDictionary(t *testing.T) {
	for name, a := range alphabets() {
		known := a.vocabulary()
		blank := rulestest.Start(t, Game, rules.Options{"alphabet": name, "words": "dictionary"})
		distinct := map[string]bool{}
		for _, word := range known.words {
			if _, _, err := blank.Play(0, setMove(word.text, word.category)); err != nil {
				t.Errorf("%s: %s: %v", name, word.text, err)
			}
			distinct[word.text] = true
		}
		if len(distinct) < 300 || len(distinct) < len(known.words) {
			t.Errorf("%s has %d words, of which %d differ", name, len(known.words), len(distinct))
		}
	}
}

func TestSerbianIsTransliterated(t *testing.T) {
	for _, want := range []entry{{"in|jekcija", "Kod lekara"}, {"konj", "Životinje"}, {"džemper", "Odeća"}, {"grožđe", "Voće"}} {
		if !slices.Contains(alphabets()["sr-Latn"].vocabulary().words, want) {
			t.Errorf("the bot lacks %v", want)
		}
	}
}

// Asking at random, with no leaning, wins about one match in a hundred at best.
func TestTheBotWinsSometimesButMostlyLoses(t *testing.T) {
	const matches = 300
	for name := range alphabets() {
		rng, wins := rand.New(rand.NewPCG(1, 2)), 0
		for range matches {
			match := rulestest.Start(t, Game, rules.Options{"alphabet": name})
			for match.Status().Outcome == nil {
				var err error
				if match, _, err = match.Play(rulestest.Choose(t, match, rng)); err != nil {
					t.Fatal(err)
				}
			}
			wins += int(match.Status().Outcome.Winner)
		}
		t.Logf("%s: the guesser won %d of %d", name, wins, matches)
		if wins < matches/50 || wins > matches/3 {
			t.Errorf("%s: that is not between 2%% and a third", name)
		}
	}
}
