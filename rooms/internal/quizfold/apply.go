package quizfold

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

var errOutOfPlace = errors.New("the entry does not fit the quiz")

// phasesOf lists the phases in which each kind of entry can come.
var phasesOf = func() map[entryKind][]quiz.Phase {
	running := []quiz.Phase{quiz.Setting, quiz.Guessing, quiz.Revealing}
	open := append([]quiz.Phase{quiz.Gathering}, running...)
	return map[entryKind][]quiz.Phase{
		created: {""}, joined: open, removed: open, locked: open, unlocked: open, cancelled: open,
		paused: running, resumed: running,
		began: {quiz.Gathering, quiz.Revealing}, set: {quiz.Setting}, replaced: {quiz.Setting, quiz.Guessing},
		opened: {quiz.Setting}, closed: {quiz.Guessing}, counted: {quiz.Guessing}, revealed: {quiz.Guessing},
		finished: {quiz.Revealing}, continued: {quiz.Finished},
	}
}()

// Apply returns the quiz after an entry. Its error is [fold.ErrNewer] if a later release could replay it.
func (q *Quiz) Apply(games rules.Games, e *Entry) (*Quiz, error) {
	phases, known := phasesOf[e.Kind]
	if !known {
		return nil, fmt.Errorf("%w: its kind is %.20q", fold.ErrNewer, e.Kind)
	}
	next := *q
	next.Changed = time.UnixMilli(e.At).UTC()
	err := errOutOfPlace
	if slices.Contains(phases, q.Phase) {
		err = next.apply(games, e)
	}
	if err != nil {
		return nil, fmt.Errorf("applying %q: %w", e.Kind, err)
	}
	return &next, nil
}

// apply changes a copy. It replaces a slice and never writes into one, since earlier copies share them.
func (q *Quiz) apply(games rules.Games, e *Entry) error {
	switch now := e.Uptime(); e.Kind {
	case created:
		q.Leader, q.Unlisted, q.Created, q.rounds = e.Guest, e.Unlisted, q.Changed, e.Rounds
		q.Phase, q.lastSetter = quiz.Gathering, -1
		for i, guest := range slices.Concat(e.Players, e.Removed) {
			q.Players = append(q.Players, Player{Guest: guest, From: 1, Removed: i >= len(e.Players)})
		}
	case joined:
		q.Players = append(slices.Clip(q.Players), Player{Guest: e.Guest, From: q.Round + 1})
	case removed:
		player := q.IndexOf(e.Guest)
		if player < 0 {
			return errOutOfPlace
		}
		q.Players = slices.Clone(q.Players)
		q.Players[player].Removed = true
	case locked, unlocked:
		q.Locked = e.Kind == locked
	case paused:
		q.countdown = q.countdown.pause(now)
	case resumed:
		q.countdown = q.countdown.resume(now)
	case finished, cancelled:
		q.voidStep()
		q.Phase, q.Cancelled, q.current, q.countdown = quiz.Finished, e.Kind == cancelled, round{}, countdown{}
	case continued:
		q.Next = e.Code
	case began:
		return q.beginRound(games, e)
	default:
		return q.applyToRound(e)
	}
	return nil
}

func (q *Quiz) beginRound(games rules.Games, e *Entry) error {
	if q.Round >= len(q.rounds) {
		return errOutOfPlace
	}
	r, err := startRound(q.rounds[q.Round], games)
	if err != nil {
		return err
	}
	r.setter, r.firstStep, r.secretStep = e.Guest, len(q.steps), len(q.steps)
	q.Round, q.Phase, q.current = q.Round+1, quiz.Setting, r
	q.countdown = newCountdown(e.Uptime(), q.cardTime())
	switch {
	case r.form.Rolls > 0:
		q.current.start = r.blank
		return nil
	case r.Setter == quiz.ByLeader:
		q.current.setter = q.Leader
		return q.current.setSecret(r.Secret)
	case e.Guest == "":
		return q.current.setSecret(e.Move)
	default:
		q.lastSetter, q.countdown = q.IndexOf(e.Guest), newCountdown(e.Uptime(), settingTime)
		return nil
	}
}

func startRound(planned plannedRound, games rules.Games) (r round, err error) {
	game, err := games.Find(planned.Game)
	if err != nil || game.AtRevision(planned.Revision).Revision() != planned.Revision {
		return r, fmt.Errorf("%w: revision %d of %s is unknown", fold.ErrNewer, planned.Revision, planned.Game)
	}
	r = round{plannedRound: planned, game: game.AtRevision(planned.Revision)}
	var ok bool
	if r.form, ok = r.game.Quiz(); !ok {
		return r, fmt.Errorf("%w: %s is not for quizzes", fold.ErrNewer, planned.Game)
	}
	blank, _, err := r.game.Start(planned.Options)
	if err == nil {
		r.blank = blank.(rules.Attempt)
	}
	return r, err
}

func (r *round) setSecret(move string) error {
	start, _, err := r.blank.Play(0, move)
	if err == nil {
		r.secret, r.start = move, start.(rules.Attempt)
	}
	return err
}

func (q *Quiz) applyToRound(e *Entry) error {
	r, now := &q.current, e.Uptime()
	switch {
	case e.Kind == set && r.start == nil:
		shown := settingTime - q.countdown.left(now)
		q.countdown = newCountdown(now, max(0, q.cardTime()-shown))
		return r.setSecret(e.Move)
	case e.Kind == replaced && !r.closed:
		q.voidStep()
		q.Phase, q.countdown = quiz.Setting, newCountdown(now, cardTime)
		r.setter, r.replaced, r.secretStep = "", true, len(q.steps)
		return r.setSecret(e.Move)
	case e.Kind == opened && r.start != nil:
		q.openStep(now)
	case e.Kind == closed && !r.closed:
		r.closed, r.ending = true, e.Last || len(q.steps)-r.secretStep+1 >= r.form.Rolls
		q.countdown = countdown{}
	case e.Kind == counted && q.AwaitsCount():
		q.steps = append(slices.Clip(q.steps), step{counted: e.Counted, roll: e.Move})
		if r.counted = r.ending; !r.ending {
			q.openStep(now)
		}
	case e.Kind == revealed && r.counted && e.Grades != nil:
		return q.reveal(e)
	default:
		return errOutOfPlace
	}
	return nil
}

// AwaitsCount reports whether a step has been closed, and its guesses have yet to be counted.
func (q *Quiz) AwaitsCount() bool { return q.IsClosed() && !q.current.counted }

func (q *Quiz) openStep(now fold.Uptime) {
	q.Phase, q.current.closed = quiz.Guessing, false
	q.countdown = newCountdown(now, time.Duration(q.current.Seconds)*time.Second)
}

// voidStep ends the open step, if there is one, without a count.
func (q *Quiz) voidStep() {
	if q.Phase == quiz.Guessing && !q.current.counted {
		q.steps = append(slices.Clip(q.steps), step{void: true})
	}
}

func (q *Quiz) reveal(e *Entry) error {
	r := revealedRound{
		setter: q.current.setter, secret: q.current.secret, rolls: q.rolls(),
		guesserSeat: q.guesserSeat(), secretStep: q.current.secretStep, grades: *e.Grades,
	}
	if slices.ContainsFunc(r.Marks, func(m mark) bool { return m.Player < 0 || m.Player >= len(q.Players) }) {
		return errOutOfPlace
	}
	q.Players, q.revealed = slices.Clone(q.Players), append(slices.Clip(q.revealed), r)
	for player, points := range q.gains() {
		q.Players[player].points += points
	}
	q.Phase, q.countdown = quiz.Revealing, newCountdown(e.Uptime(), revealTime)
	return nil
}

// gains returns, by player, the points of the latest round that was revealed.
func (q *Quiz) gains() []int {
	gains := make([]int, len(q.Players))
	if !q.WasPlayed() {
		return gains
	}
	latest := q.revealed[len(q.revealed)-1]
	for _, mark := range latest.Marks {
		gains[mark.Player] = mark.Points
	}
	if setter := q.IndexOf(latest.setter); setter >= 0 {
		gains[setter] = latest.SetterPoints
	}
	return gains
}
