// Package report tells a teacher how a class did with its words: by word and by pupil, as a page and as CSV.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/words"
)

// Report is what was played of one game in one evening. The game must take a list.
type Report struct {
	Game string
	// Evening counts from 1 to Evenings.
	Evening, Evenings int
	// Matches are over, and in the order in which they ended. Cut says that earlier ones are left out.
	Matches []rooms.Transcript
	Cut     bool
	Quizzes []Quiz
}

// Quiz is the rounds of a quiz that have been revealed.
type Quiz struct {
	Code    string
	Results quiz.Results
	// Guesses is by guest and round.
	Guesses map[string]map[int][]quiz.Move
}

// attempt is one pupil's try at one word, with at least one guess.
type attempt struct {
	boards.Progress
	pupil rooms.Player
	code  string
	// outcome says in words how it ended.
	outcome string
}

func (r Report) attempts(lang *i18n.Lang) (all []attempt) {
	board := games.Board(r.Game)
	add := func(p boards.Progress, pupil rooms.Player, code, unfinished string) {
		outcome := lang.T("report.unfinished", "reason", unfinished)
		if p.Stage != rules.Open {
			outcome = lang.T("report." + string(p.Stage))
		}
		all = append(all, attempt{p, pupil, code, outcome})
	}
	for _, match := range r.Matches {
		id, winner := games.Ending{Game: r.Game, Outcome: *match.Outcome, NoShow: match.NoShow, InTournament: match.Settings.Event != ""}.Reason(lang)
		for _, p := range board.List.Progress(match.Board) {
			if pupil := match.Players[p.Guesser]; p.Begun && pupil.Bot == "" {
				add(p, pupil, match.Code, games.Say(lang, id, winner, words.PlainNames(lang, match.Players)))
			}
		}
	}
	for _, q := range r.Quizzes {
		for _, round := range q.Results.Rounds {
			for _, mark := range round.Attempts {
				if p, ok := replay(board, round, q.Guesses[mark.Guest][round.Number]); ok {
					add(p, rooms.Player{ID: mark.Guest, Name: mark.Name, Face: mark.Face}, q.Code, lang.T("refusal.quiz-time-up"))
				}
			}
		}
	}
	return all
}

// replay reports false for a round of another game.
func replay(board *boards.Board, round quiz.RoundResult, guesses []quiz.Move) (_ boards.Progress, ok bool) {
	match, _, err := board.Game.Start(round.Options)
	if round.Game != board.Game.Name() || err != nil {
		return boards.Progress{}, false
	}
	for _, move := range append([]quiz.Move{{Text: round.Secret}}, guesses...) {
		if next, _, err := match.Play(move.By, move.Text); err == nil { // as the quiz passes over a damaged guess
			match = next
		}
	}
	return board.List.Progress(match.View(rules.Hindsight))[0], true
}

// group is the attempts at one word, or by one pupil.
type group []attempt

func groupBy(attempts []attempt, key func(attempt) string) []group {
	groups := map[string]group{}
	for _, a := range attempts {
		groups[key(a)] = append(groups[key(a)], a)
	}
	sorted := make([]group, 0, len(groups))
	for _, k := range slices.Sorted(maps.Keys(groups)) {
		sorted = append(sorted, groups[k])
	}
	return sorted
}

// byWord has the hardest words first.
func byWord(attempts []attempt) []group {
	groups := groupBy(attempts, func(a attempt) string { return strings.ToLower(a.Secret) })
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(a.solved()*len(b)-b.solved()*len(a), b.misses()*len(a)-a.misses()*len(b))
	})
	return groups
}

func byPupil(attempts []attempt) []group {
	return groupBy(attempts, func(a attempt) string { return strings.ToLower(a.pupil.Name) + "\n" + a.pupil.ID })
}

func (g group) solved() (n int) {
	for _, a := range g {
		if a.Stage == rules.Solved {
			n++
		}
	}
	return n
}

func (g group) misses() (n int) {
	for _, a := range g {
		n += len(a.Misses)
	}
	return n
}

// wrongGuesses lists the misses with the commonest first, such as "e ×3, a".
func (g group) wrongGuesses() string {
	counts := map[string]int{}
	for _, a := range g {
		for _, miss := range a.Misses {
			counts[miss]++
		}
	}
	list := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, miss := range list {
		if counts[miss] > 1 {
			list[i] = fmt.Sprint(miss, " ×", counts[miss])
		}
	}
	return strings.Join(list, ", ")
}
