package simulation

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// quizEntry and storedGuess are what the account reads of the stored format. That leaves out the
// hub's own count of the guesses, and its marks.
type (
	quizEntry struct {
		Kind, By, ID, Guest, Move string
		At                        int64
		Rounds                    []quiz.Round
		Players, Removed          []string
		Grades                    struct{ Guessers int }
	}
	storedGuess struct {
		ID   string
		Step int
		Up   int64
	}
)

// account works a quiz out from the rules, the design's table of points, and the guesses that were
// acknowledged. It has none of the hub's code.
type account struct {
	*ledger
	plan    []quiz.Round
	leader  string
	players []*entrant
	rounds  []*roundAccount
	// last is the latest entry that moved the quiz on, and steps counts the spells of guessing that have ended.
	last  string
	steps int
	stopwatch
}

type entrant struct {
	guest   string
	from    int
	removed bool
	// guesses holds those that were acknowledged, by step.
	guesses map[int][]ackedGuess
}

type ackedGuess struct {
	*order
	up int64
}

type roundAccount struct {
	quiz.Round
	setter, secret string
	rolls          []string
	attempts       map[string]*attempt
	revealed       bool
	points         map[string]int
}

type attempt struct {
	match rules.Match
	moves []string
	// guesses leaves out chance's moves. ending is the one that ended the match, if any did.
	guesses int
	ending  ackedGuess
}

// follows lists what may come before each entry that moves a quiz on, so no round is skipped or repeated.
var follows = map[string][]string{
	"created": {""}, "began": {"created", "revealed"}, "set": {"began"}, "replaced": {"began", "set", "replaced", "opened"},
	"opened": {"began", "set", "replaced"}, "closed": {"opened", "counted"}, "counted": {"closed"}, "revealed": {"counted"},
	"finished": {"revealed"}, "continued": {"finished", "cancelled"},
}

// take returns why an entry should not have been stored, or nil.
func (a *account) take(e quizEntry) error {
	a.world.note(e.Kind)
	if before, moves := follows[e.Kind]; moves && !slices.Contains(before, a.last) {
		return fmt.Errorf("it follows %q", a.last)
	}
	if err := a.checkTime(e); err != nil {
		return err
	}
	err := a.apply(e)
	if follows[e.Kind] != nil || e.Kind == "cancelled" {
		a.last = e.Kind
		a.restart(time.UnixMilli(e.At))
	}
	return err
}

func (a *account) apply(e quizEntry) error {
	switch e.Kind {
	case "created":
		a.plan, a.leader = e.Rounds, e.Guest
		for _, guest := range slices.Concat(e.Players, e.Removed) {
			a.admit(guest)
			a.entrant(guest).removed = slices.Contains(e.Removed, guest)
		}
	case "joined":
		if a.entrant(e.Guest) != nil {
			return errors.New("they have joined before")
		}
		a.admit(e.Guest)
	case "removed":
		a.entrant(e.Guest).removed = true
	case "began":
		return a.begin(e)
	case "set":
		return a.setSecret(e.By, e.Move)
	case "replaced":
		if a.last == "opened" {
			a.steps++
		}
		return a.setSecret("", e.Move)
	case "counted":
		return a.count(e.Move)
	case "revealed":
		return a.grade(e.Grades.Guessers)
	case "finished":
		if len(a.rounds) != len(a.plan) {
			return fmt.Errorf("%d of %d rounds were played", len(a.rounds), len(a.plan))
		}
	}
	return nil
}

func (a *account) admit(guest string) {
	p := &entrant{guest: guest, from: len(a.rounds) + 1, guesses: map[int][]ackedGuess{}}
	for _, stored := range readJournal[storedGuess](a.ledger, fmt.Sprint("-", len(a.players))) {
		if o := a.claim(guest, stored.ID); o != nil && o.isAcked() {
			p.guesses[stored.Step] = append(p.guesses[stored.Step], ackedGuess{o, stored.Up})
		}
	}
	a.players = append(a.players, p)
}

// claim takes a stored command out of the ledger, so that a second entry for it is found out.
func (a *account) claim(guest, id string) *order {
	o := a.orders[orderKey{guest, id}]
	if delete(a.orders, orderKey{guest, id}); o == nil {
		a.fail("command %s of %s is stored twice, or was never sent", id, guest)
	}
	return o
}

func (a *account) entrant(guest string) *entrant {
	if i := slices.IndexFunc(a.players, func(p *entrant) bool { return p.guest == guest }); i >= 0 {
		return a.players[i]
	}
	return nil
}

func (a *account) round() *roundAccount { return a.rounds[len(a.rounds)-1] }

func (a *account) guessers() []*entrant {
	return slices.DeleteFunc(slices.Clone(a.players), func(p *entrant) bool {
		return p.removed || p.from > len(a.rounds) || p.guest == a.round().setter
	})
}

func (a *account) begin(e quizEntry) error {
	if len(a.rounds) == len(a.plan) {
		return errors.New("the plan has no more rounds")
	}
	r := &roundAccount{Round: a.plan[len(a.rounds)], setter: e.Guest}
	a.rounds = append(a.rounds, r)
	if r.Setter == quiz.ByLeader {
		return a.setSecret(a.leader, r.Secret)
	}
	return a.setSecret(e.Guest, e.Move)
}

func (a *account) setSecret(setter, secret string) (err error) {
	r, start := a.round(), blankOf(a.round().Round)
	if secret != "" {
		start, _, err = start.Play(0, secret)
	}
	r.setter, r.secret, r.attempts = setter, secret, map[string]*attempt{}
	for _, p := range a.guessers() {
		r.attempts[p.guest] = &attempt{match: start}
	}
	return err
}

// afterStep returns a guesser's attempt with the acknowledged guesses of the open step.
func (a *account) afterStep(p *entrant) (attempt, error) {
	at := *a.round().attempts[p.guest]
	for _, guess := range p.guesses[a.steps] {
		acting := at.match.Status().ToAct.List()
		if len(acting) == 0 || guess.Round != len(a.rounds) {
			return at, fmt.Errorf("%+v was acknowledged out of turn", guess.Command)
		}
		next, played, err := at.match.Play(acting[0], guess.Move)
		if err != nil || played.Answer != guess.answer {
			return at, fmt.Errorf("%+v got %q, and the rules say %q, %w", guess.Command, guess.answer, played.Answer, err)
		}
		at.match, at.moves, at.guesses = next, append(slices.Clip(at.moves), played.Move), at.guesses+1
		if next.Status().Outcome != nil {
			at.ending = guess
		}
	}
	return at, nil
}

func (a *account) count(roll string) error {
	r := a.round()
	for _, p := range a.guessers() {
		at, err := a.afterStep(p)
		if err == nil && at.match.Status().Chance {
			a.world.note("roll")
			at.match, _, err = at.match.Play(rules.Chance, roll)
			at.moves = append(slices.Clip(at.moves), roll)
		}
		if err != nil {
			return err
		}
		r.attempts[p.guest] = &at
	}
	a.steps, r.rolls = a.steps+1, append(r.rolls, roll)
	if len(r.rolls) > max(1, formOf(r.Game).Rolls) {
		return errors.New("the round has had too many steps")
	}
	return nil
}

func (at *attempt) progress() rules.Progress { return at.match.(rules.Attempt).Progress() }

// compare is negative if this attempt is the better.
func (at *attempt) compare(other *attempt) int {
	mine, theirs := at.progress(), other.progress()
	if mine.Solved {
		mine.Reach, theirs.Reach = 0, 0
	}
	return cmp.Or(theirs.Reach-mine.Reach, theirs.Score-mine.Score,
		cmp.Compare(cmp.Or(at.ending.up, math.MaxInt64), cmp.Or(other.ending.up, math.MaxInt64)))
}

// grade takes the hub's word for how many guessers were there, within what is possible.
func (a *account) grade(present int) error {
	r, groups := a.round(), map[bool]map[string]*attempt{true: {}, false: {}}
	for _, p := range a.guessers() {
		if at := r.attempts[p.guest]; at.guesses > 0 {
			a.world.note("guess counted")
			groups[at.progress().Solved][p.guest] = at
		}
	}
	r.revealed, r.points = true, map[string]int{}
	maps.Copy(r.points, spreadPoints(groups[true], 1000, 500))
	maps.Copy(r.points, spreadPoints(groups[false], 300, 100))
	if present < len(r.points) || present > len(a.guessers()) {
		return fmt.Errorf("%d guessers are counted, where %d of %d guessed", present, len(r.points), len(a.guessers()))
	}
	if solvers := len(groups[true]); solvers > 0 {
		if a.world.note("solved"); r.Setter == quiz.ByGuest && r.setter != "" {
			a.world.note("setter paid")
			r.points[r.setter] = int(math.Round(float64(4000*solvers*(present-solvers)) / float64(present*present)))
		}
	}
	return a.checkFinishingOrder()
}

func spreadPoints(group map[string]*attempt, first, last float64) map[string]int {
	points := map[string]int{}
	for guest, at := range group {
		var better float64
		for _, other := range group {
			if other.compare(at) < 0 {
				better++
			}
		}
		points[guest] = int(first - math.Round((first-last)*better/float64(max(1, len(group)-1))))
	}
	return points
}

// checkFinishingOrder requires that who finished first counts as first. The nodes of a cluster may
// hear of each other's guesses too late for that.
func (a *account) checkFinishingOrder() error {
	for _, one := range a.round().attempts {
		for _, other := range a.round().attempts {
			first, second := one.ending, other.ending
			if len(a.world.nodes) == 1 && first.order != nil && second.order != nil && first.acked.Before(second.sent) && first.up >= second.up {
				return fmt.Errorf("%+v ended an attempt before %+v was sent, and counts as no earlier", first.Command, second.Command)
			}
		}
	}
	return nil
}
