package mastermind

import "github.com/parlour/parlour/rules"

// sealedPoints is the most that a spectator earns for the code.
const sealedPoints = 300

// comment counts the codes that still fit. With one left, a guesser who has no rival has as good as won.
func comment(view View) rules.Commentary {
	c := view.Commentary(func(b Board) rules.Comment {
		return rules.Comment{Topic: "codes", N: b.countFitting(mostCodes)}
	}, Board.bestScore)
	c.Decided = c.Decided || len(view.Sides) == 1 && len(c.Comments) == 1 && c.Comments[0].N == 1
	return c
}

// mostCodes is how many codes the largest settings have.
const mostCodes = 1_000_000

func (b Board) countFitting(limit int) (n int) {
	for range b.Settings.space().Fitting(b.clues()) {
		if n++; n == limit {
			break
		}
	}
	return n
}

func (b Board) bestScore() int {
	if used := len(b.Rows); used > 0 && b.Rows[used-1].Exact == b.Settings.Places {
		return -used
	}
	return -len(b.Rows) - 1
}

// ReadSealed implements [rules.Guessable].
func (p puzzle) ReadSealed(text string) (string, error) { return text, p.settings.check(text) }

// JudgeSealed implements [rules.Guessable]. The board has given the code away once no other fits.
func (p puzzle) JudgeSealed(text string) int {
	if text != p.code || p.View(false).countFitting(2) == 1 {
		return 0
	}
	return sealedPoints
}
