package mastermind

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
)

const allDigits = breaker.Digits

func (s Settings) digits() string { return allDigits[:s.Symbols] }

// check refuses text that is not a code. The refusal points at places, numbered from "1".
func (s Settings) check(code string) error {
	if utf8.RuneCountInString(code) != s.Places {
		return rules.Refuse("code-length", "n", s.Places)
	}
	stray := placesWhere(code, func(digit rune) bool { return !strings.ContainsRune(s.digits(), digit) })
	if stray != nil {
		return rules.Refuse("bad-digit", "digits", s.digits()).Pointing(stray...)
	}
	repeated := placesWhere(code, func(digit rune) bool { return strings.Count(code, string(digit)) > 1 })
	if repeated != nil && !s.Repeats {
		return rules.Refuse("repeated-digit").Pointing(repeated...)
	}
	return nil
}

func placesWhere(code string, faulty func(digit rune) bool) (places []string) {
	for place, digit := range []rune(code) {
		if faulty(digit) {
			places = append(places, strconv.Itoa(place+1))
		}
	}
	return places
}

// judge answers a guess. Both it and the code have passed [Settings.check].
func judge(code, guess string) Row {
	row := Row{Guess: guess}
	var inCode, inGuess [len(allDigits)]int
	for place := range len(code) {
		if code[place] == guess[place] {
			row.Exact++
		} else {
			inCode[code[place]-'0']++
			inGuess[guess[place]-'0']++
		}
	}
	for digit := range inCode {
		row.Misplaced += min(inCode[digit], inGuess[digit])
	}
	return row
}
