// Package quizplan is the form that plans a quiz. The server draws it again after each change to the
// list of rounds, so all that has been chosen travels in its fields.
package quizplan

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/paths"
	"github.com/parlour/parlour/web/internal/ui/gameform"
)

// fromList is the choice of setter that has the house draw from the host's list.
const fromList = "list"

// Form is the form as it has been filled in.
type Form struct {
	lang *i18n.Lang
	// offered has the games that suit a quiz, and lists the host's secrets by game.
	offered []string
	lists   map[string][]string

	rounds          []round
	plays, unlisted bool
	// opened is the number of the round that has just been added or changed, or 0.
	opened int
	edited bool
}

// round holds one round's fields, under the names that the game's own form would give them.
type round struct {
	board  *boards.Board
	values url.Values
}

// Read returns the form that was sent, with the change that its button asked for. With no values it
// is the default mix. It passes over a round whose game is not offered.
func Read(lang *i18n.Lang, catalog rules.Games, lists map[string][]string, values url.Values) *Form {
	f := &Form{lang: lang, lists: lists, plays: values.Get("plays") != "no", unlisted: values.Get("listed") == "no"}
	for _, game := range catalog {
		if _, suits := game.Quiz(); suits {
			f.offered = append(f.offered, game.Name())
		}
	}
	if len(values) == 0 {
		for _, mixed := range quiz.Mix(catalog).Rounds {
			f.add(mixed.Game, url.Values{"setter": {string(mixed.Setter)}})
		}
	}
	for i, game := range values["game"][:min(len(values["game"]), quiz.MaxRounds)] {
		f.add(game, gameform.Under(values, prefix(i+1)))
	}
	f.edit(values.Get("edit"))
	return f
}

// ListPath returns the path of the form, filled in with rounds from the host's list and a leader who does not play.
func ListPath(game string, options rules.Options, rounds int) string {
	values := url.Values{"plays": {"no"}}
	for i := range rounds {
		values.Add("game", game)
		values.Set(prefix(i+1)+"setter", fromList)
		for name, value := range options {
			values.Set(prefix(i+1)+name, value)
		}
	}
	return paths.NewQuiz + "?" + values.Encode()
}

func prefix(number int) string { return "r" + strconv.Itoa(number) + "." }

func (f *Form) add(game string, values url.Values) {
	if slices.Contains(f.offered, game) && len(f.rounds) < quiz.MaxRounds {
		f.rounds = append(f.rounds, round{games.Board(game), values})
	}
}

// edit carries out "add GAME", "change N GAME", "earlier N" or "remove N".
func (f *Form) edit(command string) {
	verb, rest, _ := strings.Cut(command, " ")
	text, game, _ := strings.Cut(rest, " ")
	n, _ := strconv.Atoi(text)
	switch f.edited = command != ""; {
	case verb == "add":
		f.add(rest, url.Values{})
		f.opened = len(f.rounds)
	case n < 1 || n > len(f.rounds):
	case verb == "remove":
		f.rounds = slices.Delete(f.rounds, n-1, n)
	case verb == "earlier" && n > 1:
		f.rounds[n-2], f.rounds[n-1], f.opened = f.rounds[n-1], f.rounds[n-2], n-1
	case verb == "change" && slices.Contains(f.offered, game):
		f.rounds[n-1], f.opened = round{games.Board(game), url.Values{}}, n
	}
}

// Edited reports whether the form was sent to change its rounds, and not to open the quiz.
func (f *Form) Edited() bool { return f.edited }

// LeaderPlays reports whether the leader joins their quiz.
func (f *Form) LeaderPlays() bool { return f.plays }

// Plan returns what the form asks for. It refuses only what a plan cannot say, with a [*quiz.RoundError].
func (f *Form) Plan() (quiz.Plan, error) {
	plan := quiz.Plan{Unlisted: f.unlisted}
	for i, r := range f.rounds {
		planned := quiz.Round{Game: r.game(), Options: f.options(r), Setter: quiz.Setter(r.setter())}
		// In a plan 0 is the usual time, but here it is out of range, as is what is no number.
		seconds, _ := strconv.Atoi(r.seconds())
		planned.Seconds = cmp.Or(seconds, -1)
		var refusal *rules.Refusal
		switch planned.Setter {
		case fromList:
			planned.Setter, planned.List = quiz.ByHouse, true
		case quiz.ByLeader:
			planned.Secret, refusal = f.secret(r)
		}
		if refusal != nil {
			return plan, &quiz.RoundError{Round: i + 1, Game: r.game(), Refusal: refusal}
		}
		plan.Rounds = append(plan.Rounds, planned)
	}
	return plan, nil
}

func (r round) game() string { return r.board.Game.Name() }

func (r round) terms() rules.Quiz {
	terms, _ := r.board.Game.Quiz()
	return terms
}

func (r round) setter() string { return cmp.Or(r.values.Get("setter"), string(quiz.ByHouse)) }

func (r round) seconds() string {
	return cmp.Or(r.values.Get("seconds"), strconv.Itoa(r.terms().Seconds))
}

// gameValues returns the round's fields, with the options that a quiz fixes.
func (r round) gameValues() url.Values {
	values := maps.Clone(r.values)
	for name, fixed := range r.terms().Options {
		values.Set(name, fixed)
	}
	return values
}

func (f *Form) options(r round) rules.Options {
	return gameform.Options(f.lang, r.board, r.gameValues())
}
