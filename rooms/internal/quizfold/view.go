package quizfold

import (
	"cmp"
	"slices"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// Names returns the name and the face that everybody sees for a guest.
type Names func(guest string) (name string, face int)

func (n Names) person(guest string) quiz.Person {
	if guest == "" {
		return quiz.Person{}
	}
	name, face := n(guest)
	return quiz.Person{Guest: guest, Name: name, Face: face}
}

// Summary leaves Attended unset.
func (q *Quiz) Summary(code string, names Names) quiz.Summary {
	return quiz.Summary{
		Code: code, Phase: q.Phase, Leader: names.person(q.Leader), Round: q.Round, Rounds: len(q.rounds),
		Players: q.countPlayers(), Unlisted: q.Unlisted, Locked: q.Locked, Paused: q.countdown.paused, Created: q.Created,
	}
}

// Overview is an overview with the means to find a player in it.
type Overview struct {
	*quiz.Overview
	// standing and mark are indexes into the standings and the reveal's attempts, by player.
	standing, mark map[int]int
}

// Overview is filled field by field, and until the reveal from nothing that a guess or the secret decides.
func (q *Quiz) Overview(code string, names Names, now Moment) *Overview {
	o := &Overview{Overview: &quiz.Overview{
		Summary: q.Summary(code, names), Programme: q.Programme(), LeaderGone: now.LeaderGone, Cancelled: q.Cancelled, Next: q.Next,
	}}
	o.Standings, o.standing = q.standings(names)
	if !q.IsRunning() {
		return o
	}
	r := &q.current
	o.Current, o.FirstOfGame, o.Setter = r.public(), q.isFirstOfGame(), names.person(r.setter)
	o.SecretSet, o.Replaced, o.Rolls, o.RollLimit = r.start != nil, r.replaced, q.rolls(), r.form.Rolls
	switch q.Phase {
	case quiz.Setting:
		o.Board = r.blank.View(rules.Spectator)
	case quiz.Guessing:
		o.Board = r.start.View(rules.Spectator)
	default:
		o.Board = r.start.View(rules.Hindsight)
		o.Reveal, o.mark = q.revealOf(names, now)
	}
	return o
}

func (q *Quiz) standings(names Names) (standings []quiz.Standing, indexes map[int]int) {
	gains := q.gains()
	var order []int
	for player := range q.Players {
		if q.plays(player) {
			order = append(order, player)
		}
	}
	// rank sorts the players, and returns their ranks.
	rank := func(points func(player int) int) []int {
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(points(b)-points(a), a-b) })
		ranks := make([]int, len(q.Players))
		for i, player := range order {
			if ranks[player] = i + 1; i > 0 && points(player) == points(order[i-1]) {
				ranks[player] = ranks[order[i-1]]
			}
		}
		return ranks
	}
	before := rank(func(player int) int { return q.Players[player].points - gains[player] })
	after := rank(func(player int) int { return q.Players[player].points })
	standings, indexes = make([]quiz.Standing, len(order)), make(map[int]int, len(order))
	for i, player := range order {
		indexes[player], standings[i] = i, quiz.Standing{
			Rank: after[player], Person: names.person(q.Players[player].Guest), Points: q.Players[player].points,
			Gained: gains[player], RankBefore: before[player],
		}
	}
	return standings, indexes
}

func (q *Quiz) revealOf(names Names, now Moment) (reveal *quiz.Reveal, indexes map[int]int) {
	graded := q.revealed[len(q.revealed)-1]
	reveal, indexes = &quiz.Reveal{Guessers: graded.Guessers, SetterPoints: graded.SetterPoints}, map[int]int{}
	for _, mark := range graded.Marks {
		if mark.Solved {
			reveal.Solvers++
		}
		if q.plays(mark.Player) {
			attempt := now.Attempt(q, mark.Player)
			indexes[mark.Player] = len(reveal.Attempts)
			reveal.Attempts = append(reveal.Attempts, quiz.Attempt{Mark: q.named(mark, names), Moves: attempt.Moves, Match: attempt.Match})
		}
	}
	return reveal, indexes
}

func (q *Quiz) named(m mark, names Names) quiz.Mark {
	return quiz.Mark{Place: m.Place, Person: names.person(q.Players[m.Player].Guest), Solved: m.Solved, Guesses: m.Guesses, Points: m.Points}
}

// Race returns nil unless the phase is Guessing.
func (q *Quiz) Race(names Names, now Moment) *quiz.Race {
	if q.Phase != quiz.Guessing {
		return nil
	}
	race := &quiz.Race{Lanes: make([]quiz.Lane, 0, len(q.Players))}
	for player := range q.Guessers() {
		attempt := now.Attempt(q, player)
		race.Lanes = append(race.Lanes, quiz.Lane{
			Person: names.person(q.Players[player].Guest), Guesses: attempt.Guesses, Lives: attempt.Progress.Lives, Finished: !attempt.ToAct(),
		})
		if !attempt.ToAct() {
			race.Finished++
		}
	}
	return race
}

// View adds to the quiz's overview what one guest may know, apart from the race. player is their index, or
// -1. attempt is asked for only if they are guessing, and so a view never depends on another's guesses.
func (q *Quiz) View(o *Overview, guest string, player int, now fold.Uptime, attempt func() *Attempt) quiz.View {
	view := quiz.View{
		Overview: o.Overview, Left: q.countdown.left(now), Length: q.countdown.length, Stopped: q.countdown.paused,
		Role: q.RoleOf(player), Joined: q.plays(player), Leads: guest == q.Leader, Removed: player >= 0 && !q.plays(player),
		Seat: rules.Spectator, Own: o.Board,
	}
	if i, ok := o.standing[player]; ok {
		view.Standing = o.Standings[i]
	}
	if i, ok := o.mark[player]; ok {
		view.Mark, view.Progress = &o.Reveal.Attempts[i].Mark, o.Reveal.Attempts[i].Match.Progress()
	}
	if !q.IsRunning() {
		return view
	}
	r := &q.current
	view.Turn = q.turn(0)
	switch {
	case view.Role == quiz.SetterRole:
		match := cmp.Or(r.start, r.blank)
		view.Seat, view.Status, view.Own, view.ToAct = 0, match.Status(), match.View(0), r.start == nil
	case q.Phase == quiz.Setting:
		view.Status = r.blank.Status()
	case view.Role == quiz.WatcherRole:
		view.Status = r.start.Status()
	default:
		a := attempt()
		view.Seat, view.Status, view.Moves = q.guesserSeat(), a.Status, a.Moves
		view.Turn, view.ToAct = q.turn(a.inStep), a.ToAct() && !r.closed
		if q.Phase == quiz.Revealing {
			view.Own = a.Match.View(rules.Hindsight)
		} else {
			view.Own = a.Match.AttemptView()
		}
	}
	view.ToAct = view.ToAct && !q.countdown.paused
	return view
}

// Results has only the rounds that have been revealed, and leaves out players who have been removed.
func (q *Quiz) Results(names Names) quiz.Results {
	results := quiz.Results{Rounds: make([]quiz.RoundResult, len(q.revealed))}
	results.Standings, _ = q.standings(names)
	for i, r := range q.revealed {
		result := quiz.RoundResult{Number: i + 1, Round: q.rounds[i].public(), SetterPoints: r.SetterPoints, Rolls: r.rolls, Attempts: []quiz.Mark{}}
		if result.Secret = r.secret; r.setter == "" {
			result.Setter = quiz.ByHouse
		} else {
			result.SetBy = new(names.person(r.setter))
		}
		for _, mark := range r.Marks {
			if q.plays(mark.Player) {
				result.Attempts = append(result.Attempts, q.named(mark, names))
			}
		}
		results.Rounds[i] = result
	}
	return results
}
