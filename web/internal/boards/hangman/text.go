package hangman

import (
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/tty"
)

const (
	// In gallows, each digit stands for that part of limbs.
	gallows = " +---+\n |   0\n |  213\n |  4 5\n=+====="
	limbs   = `O|/\/\`
	// textWidth is what is left of a line beside the gallows.
	textWidth = 68
)

func drawText(s boards.Scene, view hangman.View) []tty.Line {
	return boards.TextSides(s, view, "hangman.whose", func(side rules.Side[hangman.Board]) []tty.Line {
		p := newPuzzle(s, side)
		return tty.Beside(p.textGallows(), append(tty.Wrap(tty.Strong, p.shown(), textWidth), p.textNotes()...))
	})
}

// textGallows is complete only when the last life is gone, however many there were.
func (p puzzle) textGallows() (lines []tty.Line) {
	drawn := (p.Lives - p.LivesLeft) * len(limbs) / p.Lives
	for row := range strings.SplitSeq(gallows, "\n") {
		var line tty.Line
		for _, r := range row {
			switch limb := int(r - '0'); {
			case limb < 0 || limb >= len(limbs):
				line = line.Add(tty.Faint, string(r))
			case limb < drawn:
				line = line.Add(tty.Bad, limbs[limb:limb+1])
			default:
				line = line.Add(tty.Plain, " ")
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// shown spaces the cells out, with a slash between words so that a line may break anywhere.
func (p puzzle) shown() string {
	cells := make([]string, len(p.Cells))
	for i, c := range p.Cells {
		switch c.Kind {
		case hangman.Blank:
			cells[i] = "_"
		case hangman.Space:
			cells[i] = "/"
		default:
			cells[i] = strings.ToUpper(c.Text)
		}
	}
	return strings.Join(cells, " ")
}

func (p puzzle) textNotes() (lines []tty.Line) {
	note := func(tone tty.Tone, text string) { lines = append(lines, tty.Wrap(tone, text, textWidth)...) }
	if p.Hint != "" {
		note(tty.Plain, p.scene.T("hangman.hint")+" "+p.Hint)
	}
	if p.Secret != nil {
		note(tty.Plain, p.scene.T("hangman.secret-is", "text", strings.Join(p.Secret, "")))
	}
	note(tty.Plain, p.scene.T("hangman.terminal.lives", "left", p.LivesLeft, "all", p.Lives))
	if misses := append(p.missedLetters(), p.WrongSolves...); misses != nil {
		note(tty.Bad, p.scene.T("hangman.misses")+" "+strings.ToUpper(strings.Join(misses, ", ")))
	}
	if p.stage == rules.Open && !p.scene.Over() {
		var unasked []string
		for _, key := range p.Keys {
			if key.State == hangman.Unasked {
				unasked = append(unasked, key.Letter)
			}
		}
		note(tty.Faint, strings.Join(unasked, " "))
	}
	return lines
}

// entry takes no "random", which is a fair word to set.
func entry(s boards.Scene, view hangman.View) tty.Entry {
	task := view.Task(s.Seat)
	if task.Stage != rules.Unset {
		return tty.Entry{Hint: s.T("hangman.move-hint")}
	}
	hint := s.T("hangman.terminal.set") + " " + newPuzzle(s, task).advice()
	return tty.Entry{Hint: hint, Secrecy: tty.Secret, Verbs: []string{"set"}}
}
