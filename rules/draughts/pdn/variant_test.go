package pdn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules/draughts/pdn"
)

func positions(fens ...string) (text string) {
	for _, fen := range fens {
		text += "[FEN \"" + fen + "\"]\n*\n\n"
	}
	return text
}

func TestEachGameIsReadByItsOwnRulesAndNoneVanishes(t *testing.T) {
	const english = "[P1 \"Ana\"]\n[P2 \"Boris\"]\n[Variant \"American/English\"]\n"
	for text, want := range map[string]string{
		"[Black \"Red\"]\n[FEN \"B:WK19,28:BK10,K14,3.\"]\n1-0":                             "english Red wins",
		positions("W:Wa1,c3:Bh8", "W:W21:B1", "B:Wb2:BKb8"):                                 "russian, english, russian",
		positions("B:WK19,28:BK10", "B:WK18,24:B31,K11", "W:W21:B1", "W:W21,33:B1"):         "english, english fen-uncrowned, english, english fen-square",
		positions("W:Wb8,c3:Bh8", "W:Wc3:Bh8"):                                              "russian fen-uncrowned, russian",
		positions("W:W21:B1", "W:W31-50:B1-20:H0:F1", "W:W28:B12", "W:WK46:B12"):            "english, international, international, international",
		positions("?:W21,22,30:B1,9,10"):                                                    "english fen-turn",
		"[GameType \"25\"]\n[FEN \"W:W21:B1\"]\n*\n" + positions("W:W22:B1"):                "russian, russian",
		"[FEN \"W:Wa1:Bh8\"]\n\n[Event \"2\"]\n[FEN \"W:Wc1:Bb8\"]\n[FEN \"W:We1:Bb8\"]\n*": "russian, russian, russian",
		"[Event \"1\"]\n\n[GameType \"26\"]\n1. c3-d4 *":                                    "brazilian c3-d4",
		english + "1. c3-d4 d6-c5 2. ef4 c5xe3 1-0":                                         "english 11-15 23-19 10-14 19x10 Ana wins",
		english + "1. f6-e5 0-1":                                                            "english 11-15 Boris wins",
		"[Variant \"From Position\"]\n1. c3-d4 *":                                           "russian c3-d4",
		"[Variant \"American pool checkers\"]\n1. c3-d4 *":                                  "pdn-variant",
	} {
		entries, err := pdn.Read(strings.NewReader(text), "")
		var games []string
		for _, e := range entries {
			words := append([]string{e.Options["variant"]}, e.Moves...)
			if e.Fault != nil {
				words = append(words, e.Fault.Cause.Code)
			}
			if e.Outcome != nil {
				words = append(words, fmt.Sprint(e.Players[e.Outcome.Winner], " wins"))
			}
			games = append(games, strings.TrimSpace(strings.Join(words, " ")))
		}
		if got := strings.Join(games, ", "); got != want || err != nil {
			t.Errorf("%s\nis read as %q (%v), want %q", text, got, err, want)
		}
	}
}
