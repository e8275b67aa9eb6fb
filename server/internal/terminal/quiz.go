package terminal

import (
	"crypto/rand"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web/tty"
)

// hurryAt is the time left at which a player is warned, since a printed countdown does not tick.
const hurryAt = 10 * time.Second

// quizCommands are typed as a slash and their own name.
var quizCommands = []quiz.Kind{quiz.Start, quiz.Next, quiz.Pause, quiz.Resume, quiz.Again}

// quizPlace is a quiz, as a [place].
type quizPlace struct {
	session *session
	// state has no phase until the first one comes.
	state quizState
	// finished is how many guessers were last said to have finished.
	finished int
}

func (q *quizPlace) isKnown() bool { return q.state.Phase != "" }
func (q *quizPlace) next() string  { return q.state.Next }
func (q *quizPlace) isOver() bool  { return q.state.Next != "" || q.state.Cancelled }

func (q *quizPlace) isEarly() bool {
	return q.state.Joined && q.state.Phase != quiz.Finished && !q.state.ToAct
}

func (q *quizPlace) game() (string, rules.Options) { return q.state.Game, q.state.Options }

func (q *quizPlace) commands() (names, meanings []string) {
	if q.state.Joined || q.state.Leads {
		for _, kind := range quizCommands {
			names, meanings = append(names, string(kind)), append(meanings, q.session.T("terminal.command."+string(kind)))
		}
	}
	return names, meanings
}

func (q *quizPlace) move(text string) any {
	return quiz.Command{Kind: quiz.Play, ID: rand.Text(), Round: q.state.Round, Turn: q.state.Turn, Move: text}
}

func (q *quizPlace) command(name, rest string) any {
	if rest != "" || !slices.Contains(quizCommands, quiz.Kind(name)) {
		return nil
	}
	command := quiz.Command{Kind: quiz.Kind(name), ID: rand.Text(), Round: q.state.Round}
	if command.Kind == quiz.Next {
		command.Phase = q.state.Phase
	}
	return command
}

func (q *quizPlace) receive(kind string, message []byte) error {
	switch kind {
	case "state":
		return decode(message, q.onState)
	case "progress":
		return decode(message, q.onProgress)
	default:
		return nil
	}
}

func (q *quizPlace) onState(next quizState) error {
	s, previous := q.session, q.state
	screen, err := contained(s.Lang, next.screen)
	if err != nil {
		return err
	}
	newTurn := next.Round != previous.Round || next.Turn != previous.Turn
	if q.state, s.hurry = next, nil; newTurn {
		q.finished = 0
	}
	if left := time.Duration(next.Left) * time.Millisecond; next.ToAct && !next.Paused && left > hurryAt {
		s.hurry = time.After(left - hurryAt)
	}
	s.showScreen(screen, newTurn)
	return nil
}

func (q *quizPlace) onProgress(race wire.QuizProgress) error {
	if race.Finished != q.finished {
		q.finished = race.Finished
		q.session.say(tty.Faint, q.session.T("quiz.race.done", "done", race.Finished, "all", len(race.Guessers)))
	}
	return nil
}
