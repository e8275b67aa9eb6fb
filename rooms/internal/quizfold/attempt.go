package quizfold

import (
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// maxGuesses bounds a player's guesses in one step. It also keeps the turns of two steps apart.
const maxGuesses = 999

// Guess is one entry of a player's journal, stored as JSON.
type Guess struct {
	Round int `json:"round"`
	Step  int `json:"step"`
	// Number is how many guesses the player had made in this step before.
	Number int `json:"number"`
	// Up is the server's uptime in milliseconds.
	Up     int64  `json:"up"`
	ID     string `json:"id"`
	Sum    string `json:"sum"`
	Move   string `json:"move"`
	Answer string `json:"answer,omitempty"`
}

// Attempt is a guesser's private match in the current round. It never changes.
type Attempt struct {
	Match    rules.Attempt
	Status   rules.Status
	Progress rules.Progress
	Moves    []quiz.Move
	// Guesses counts the player's own moves, and inStep those of the open step.
	Guesses, inStep int
	// endedAt is the uptime of the guess that ended the match, or 0.
	endedAt int64
	// It was made in this round, after so many steps had ended.
	round, steps int
}

// ToAct reports whether the guesser has anything left to do in the open step.
func (a *Attempt) ToAct() bool { return a.Status.ToAct != rules.Seats{} }

// Attempt returns a player's attempt at the current secret, which must have been set. guesses is the
// end of their journal. known may be nil, or an earlier result that saves playing the same moves again.
func (q *Quiz) Attempt(player int, guesses []Guess, known *Attempt) *Attempt {
	open := len(q.steps)
	if known == nil || known.round != q.Round || known.steps != open {
		known = q.afterEndedSteps(player, guesses)
	}
	fresh := guessesIn(open, guesses)
	if q.Phase != quiz.Guessing || len(fresh) <= known.inStep {
		return known
	}
	next := *known
	for _, guess := range fresh[next.inStep:] {
		next.guess(q, guess)
	}
	return &next
}

func (q *Quiz) afterEndedSteps(player int, guesses []Guess) *Attempt {
	a := &Attempt{round: q.Round, steps: len(q.steps)}
	a.moveTo(q.current.start)
	for number := q.current.secretStep; number < len(q.steps); number++ {
		for _, guess := range guessesIn(number, guesses) {
			if q.Counts(player, guess) {
				a.guess(q, guess)
			}
		}
		if a.Status.Chance {
			a.play(rules.Chance, q.steps[number].roll, number-q.current.secretStep)
		}
		a.inStep = 0
	}
	return a
}

func guessesIn(step int, guesses []Guess) []Guess {
	from, _ := slices.BinarySearchFunc(guesses, step, func(g Guess, step int) int { return g.Step - step })
	to, _ := slices.BinarySearchFunc(guesses, step+1, func(g Guess, step int) int { return g.Step - step })
	return guesses[from:to]
}

func (a *Attempt) guess(q *Quiz, guess Guess) {
	a.play(q.guesserSeat(), guess.Move, guess.Step-q.current.secretStep)
	a.count(guess)
}

func (a *Attempt) count(guess Guess) {
	a.Guesses, a.inStep = a.Guesses+1, a.inStep+1
	if a.Status.Outcome != nil {
		a.endedAt = guess.Up
	}
}

// play passes over a move that the rules refuse, which only a damaged journal holds. One guesser's
// damage must not stop everybody's round.
func (a *Attempt) play(by rules.Seat, move string, roll int) {
	if next, played, err := a.Match.Play(by, move); err == nil {
		a.record(next, by, played, roll)
	}
}

func (a *Attempt) record(next rules.Match, by rules.Seat, played rules.Played, roll int) {
	a.Moves = slices.Concat(a.Moves, []quiz.Move{{By: by, Text: played.Move, Answer: played.Answer, Roll: roll}})
	a.moveTo(next.(rules.Attempt))
}

func (a *Attempt) moveTo(match rules.Attempt) {
	a.Match, a.Status, a.Progress = match, match.Status(), match.Progress()
}

func (q *Quiz) guesserSeat() rules.Seat {
	return rules.Seat(q.current.game.Players(q.current.Options) - 1)
}

// Counts reports whether a stored guess came in time. While [Quiz.IsCounting], that is not known yet.
func (q *Quiz) Counts(player int, guess Guess) bool {
	if guess.Step >= len(q.steps) || q.steps[guess.Step].void {
		return true
	}
	counted := q.steps[guess.Step].counted
	return player < len(counted) && guess.Number < counted[player]
}

// RevealedMoves returns, by round, those of a player's guesses that were graded in a round that has been revealed.
func (q *Quiz) RevealedMoves(player int, guesses []Guess) map[int][]quiz.Move {
	moves := map[int][]quiz.Move{}
	for _, guess := range guesses {
		isRevealed := guess.Round >= 1 && guess.Round <= len(q.revealed)
		if isRevealed && guess.Step < len(q.steps) && !q.steps[guess.Step].void && q.Counts(player, guess) {
			r := &q.revealed[guess.Round-1]
			move := quiz.Move{By: r.guesserSeat, Text: guess.Move, Answer: guess.Answer, Roll: guess.Step - r.secretStep}
			moves[guess.Round] = append(moves[guess.Round], move)
		}
	}
	return moves
}

// IsCounting reports whether a guess's step has been closed and not yet counted.
func (q *Quiz) IsCounting(guess Guess) bool { return guess.Step == len(q.steps) && q.AwaitsCount() }

// HasCounted reports whether the end of a player's journal holds all that has been counted in this round.
func (q *Quiz) HasCounted(player int, guesses []Guess) bool {
	for number := q.current.secretStep; number < len(q.steps) && q.IsRunning(); number++ {
		if counted := q.steps[number].counted; player < len(counted) && len(guessesIn(number, guesses)) < counted[player] {
			return false
		}
	}
	return true
}

// turn rises whenever a player's decision changes, so that a late command is never played in the next step.
func (q *Quiz) turn(guessesInStep int) int {
	return (len(q.steps)-q.current.firstStep)*(maxGuesses+1) + guessesInStep + 1
}

// DecideGuess returns what to append to a guesser's journal, and their attempt after it. attempt is asked
// for only if they may guess.
func (q *Quiz) DecideGuess(player int, c quiz.Command, now fold.Uptime, attempt func() *Attempt) (*Guess, *Attempt, error) {
	if err := q.checkGuesser(player, c.Round); err != nil {
		return nil, nil, err
	}
	a, seat := *attempt(), q.guesserSeat()
	switch err := a.Status.Admit(seat); {
	case err != nil:
		return nil, nil, err
	case c.Turn != q.turn(a.inStep):
		return nil, nil, rules.Refuse(fold.RefusalStale)
	case a.inStep == maxGuesses:
		return nil, nil, rules.Refuse("quiz-guesses", "max", maxGuesses)
	}
	next, played, err := a.Match.Play(seat, c.Move)
	if err != nil {
		return nil, nil, err
	}
	guess := Guess{
		Round: q.Round, Step: len(q.steps), Number: a.inStep, Up: now.Milliseconds(),
		ID: c.ID, Sum: Sum(c), Move: played.Move, Answer: played.Answer,
	}
	a.record(next, seat, played, guess.Step-q.current.secretStep)
	a.count(guess)
	return &guess, &a, nil
}

func (q *Quiz) checkGuesser(player, round int) error {
	switch {
	case !q.plays(player):
		return rules.Refuse("quiz-not-joined")
	case q.Phase == quiz.Gathering:
		return rules.Refuse("not-started")
	case q.Phase == quiz.Finished:
		return rules.Refuse("quiz-over")
	case round != q.Round:
		return rules.Refuse(fold.RefusalStale)
	case q.RoleOf(player) != quiz.GuesserRole || q.Phase == quiz.Setting:
		return rules.Refuse("not-your-turn")
	case q.current.closed:
		return ErrTimeUp
	case q.countdown.paused:
		return rules.Refuse("quiz-paused")
	default:
		return nil
	}
}

// ErrTimeUp refuses a guess that came after its step was closed.
var ErrTimeUp = rules.Refuse("quiz-time-up")
