// Package dice draws Dice: a felt with two dice, the players' points and their chart, and a betting slip.
package dice

import (
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/dice"
	"github.com/parlour/parlour/web/internal/boards"
)

// Board draws Dice.
var Board = boards.Define(boards.Definition[dice.View]{
	Setup: boards.Setup{
		Game:     dice.Game,
		Cover:    cover(),
		Headline: []string{"rounds"},
		OnlyWhen: map[string]string{"rounds": "mode=race"},
	},
	Draw:   draw,
	Prompt: prompt,
	News:   news,
	Note:   note,
	Text:   drawText,
	Entry:  entry,
	Rules:  []int{1, 2, 4},

	Question: question,
	Reveal:   reveal,
})

// firstBet is where the slip starts.
var firstBet = dice.Bet{Call: 8, Stake: 10}

func prompt(s boards.Scene, view dice.View) string {
	switch round := len(view.Rounds) + 1; {
	case s.Status.Chance:
		return s.T("dice.rolling")
	case s.Acting() && round == view.RoundLimit:
		return s.T("dice.last-round")
	default:
		return s.Awaited("dice.betting")
	}
}

func news(s boards.Scene, view dice.View, last rooms.Move) string {
	switch round, rolled := lastRound(view); {
	case last.By == rules.Chance:
		return rollNews(s, round, s.OwnLast(len(view.Players))...)
	case rolled && s.Acting():
		// A quick opponent must not push the viewer's own result out of the status line.
		return rollNews(s, round, s.Seat) + " " + s.About(last.By, "dice.placed")
	default:
		return s.About(last.By, "dice.placed")
	}
}

func rollNews(s boards.Scene, round dice.Round, seats ...rules.Seat) string {
	gains := make([]string, len(seats))
	for i, seat := range seats {
		gains[i] = s.About(seat, "dice.gain", "gain", signed(round.Results[seat].Gain))
	}
	return s.T("dice.rolled", "sum", sum(round), "gains", strings.Join(gains, ", "))
}

// note keeps bets out of the list of moves until the end, since that list cannot be covered.
func note(s boards.Scene, move rooms.Move) string {
	switch words := strings.Fields(move.Text); {
	case move.By == rules.Chance:
		return strings.Join(words[1:], " + ") + " → " + strings.ReplaceAll(move.Answer, ",", " : ")
	case s.Over() && len(words) == 3:
		return s.T("dice.bet", "call", words[1], "stake", words[2])
	default:
		return s.T("dice.bets")
	}
}

func lastRound(view dice.View) (dice.Round, bool) {
	if len(view.Rounds) == 0 {
		return dice.Round{}, false
	}
	return view.Rounds[len(view.Rounds)-1], true
}

func sum(round dice.Round) int { return round.Dice[0] + round.Dice[1] }

// rollWords says which roll the dice show, and how many the match may have.
func rollWords(s boards.Scene, view dice.View) string {
	switch rolls := len(view.Rounds); {
	case rolls == 0:
		return s.T("dice.unrolled")
	case s.Quiz:
		return s.T("dice.roll-of", "roll", s.QuizRoll+1, "limit", view.RoundLimit)
	case view.RoundLimit == 0:
		return s.T("dice.roll", "roll", rolls)
	default:
		return s.T("dice.roll-of", "roll", rolls, "limit", view.RoundLimit)
	}
}

// withTerms gives a quiz's attempt, which is a solo match, the quiz's goal and number of rolls.
func withTerms(s boards.Scene, view dice.View) dice.View {
	if s.Quiz {
		form, _ := dice.Game.Quiz()
		view.Goal, view.RoundLimit = view.Opening, form.Rolls
	}
	return view
}

func goalWords(s boards.Scene, view dice.View) string {
	if s.Quiz {
		return s.T("dice.goal-above", "goal", view.Goal)
	}
	return s.T("dice.goal", "goal", view.Goal)
}

func hasSlip(s boards.Scene) bool { return s.Seat.IsPlayer() && !s.Past && !s.Over() }

// latestBet is the bet that the viewer has placed, or else the one to offer again.
func latestBet(s boards.Scene, view dice.View) dice.Bet {
	if bet := view.Players[s.Seat].Bet; bet != nil {
		return *bet
	}
	if round, rolled := lastRound(view); rolled {
		return round.Results[s.Seat].Bet
	}
	return firstBet
}

func betWords(s boards.Scene, bet dice.Bet) string {
	return s.T("dice.bet", "call", bet.Call, "stake", bet.Stake)
}

func signed(gain int) string {
	if gain < 0 {
		return "−" + strconv.Itoa(-gain)
	}
	return "+" + strconv.Itoa(gain)
}
