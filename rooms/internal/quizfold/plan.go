package quizfold

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
)

// plannedRound is a round as it is stored: checked, and with every default filled in.
type plannedRound struct {
	quiz.Round
	Revision int `json:"revision"`
}

// Creation returns the first entry of a quiz, whose roster may come from another. A round
// that is refused gives a [*quiz.RoundError].
func Creation(leader string, plan quiz.Plan, roster Roster, games rules.Games, now Moment) (*Entry, error) {
	if len(plan.Rounds) < 1 || len(plan.Rounds) > quiz.MaxRounds {
		return nil, rules.Refuse("quiz-rounds", "max", quiz.MaxRounds).Pointing("rounds")
	}
	e := now.entry(created)
	e.Guest, e.Unlisted, e.Players, e.Removed = leader, plan.Unlisted, roster.players, roster.removed
	for i, wanted := range plan.Rounds {
		planned, err := resolve(wanted, games, now.Secrets)
		if refusal, refused := errors.AsType[*rules.Refusal](err); refused {
			return nil, &quiz.RoundError{Round: i + 1, Game: planned.Game, Refusal: refusal}
		}
		e.Rounds = append(e.Rounds, planned)
	}
	return e, nil
}

// resolve fills in the round's game even if it refuses the rest.
func resolve(wanted quiz.Round, games rules.Games, lists map[string][]string) (r plannedRound, err error) {
	game, err := games.Find(wanted.Game)
	if err != nil {
		return r, err
	}
	r = plannedRound{Round: wanted, Revision: game.Revision()}
	r.Game = game.Name()
	form, ok := game.Quiz()
	if !ok {
		return r, rules.Refuse("quiz-game").Pointing("game")
	}
	if r.Seconds = cmp.Or(r.Seconds, form.Seconds); r.Seconds < quiz.MinSeconds || r.Seconds > quiz.MaxSeconds {
		return r, rules.Refuse("quiz-seconds", "min", quiz.MinSeconds, "max", quiz.MaxSeconds).Pointing("seconds")
	}
	given := rules.Options{}
	maps.Copy(given, wanted.Options)
	for name, fixed := range form.Options {
		if value := strings.TrimSpace(given[name]); value != "" && !strings.EqualFold(value, fixed) {
			return r, rules.Refuse("quiz-option", "option", name, "value", fixed).Pointing(name)
		}
		given[name] = fixed
	}
	blank, options, err := game.Start(given)
	if err != nil {
		return r, err
	}
	r.Options = options
	if r.Setter, err = setterOf(wanted, form); err != nil {
		return r, err
	}
	if r.List {
		if usable, _ := game.LegalOpenings(options, lists[r.Game]); len(usable) == 0 || form.Rolls > 0 {
			return r, rules.Refuse("quiz-no-list").Pointing("list")
		}
	}
	if r.Setter != quiz.ByLeader {
		return r, nil
	}
	_, played, err := blank.Play(0, r.Secret)
	r.Secret = played.Move
	return r, err
}

func setterOf(r quiz.Round, form rules.Quiz) (quiz.Setter, error) {
	setter := cmp.Or(r.Setter, quiz.ByHouse)
	if r.Setter == "" && r.Secret != "" {
		setter = quiz.ByLeader
	}
	switch {
	case setter != quiz.ByHouse && setter != quiz.ByGuest && setter != quiz.ByLeader:
		return "", rules.Refuse("quiz-setter").Pointing("setter")
	case setter != quiz.ByHouse && form.Rolls > 0:
		return "", rules.Refuse("quiz-no-secret").Pointing("setter")
	case setter == quiz.ByLeader && r.Secret == "":
		return "", rules.Refuse("quiz-secret-missing").Pointing("secret")
	case setter != quiz.ByLeader && r.Secret != "":
		return "", rules.Refuse("quiz-secret-unwanted").Pointing("secret")
	default:
		return setter, nil
	}
}

// Programme returns the rounds without their secrets.
func (q *Quiz) Programme() []quiz.Round {
	rounds := make([]quiz.Round, len(q.rounds))
	for i, r := range q.rounds {
		rounds[i] = r.public()
	}
	return rounds
}

func (r plannedRound) public() quiz.Round {
	return quiz.Round{Game: r.Game, Options: r.Options, Seconds: r.Seconds, Setter: r.Setter, List: r.List}
}

// Sequel returns the plan for playing again. The house sets what the leader did, since those secrets are known.
func (q *Quiz) Sequel(games rules.Games, now Moment) quiz.Plan {
	plan := quiz.Plan{Rounds: q.Programme(), Unlisted: q.Unlisted}
	for i := range plan.Rounds {
		r := &plan.Rounds[i]
		if r.Setter == quiz.ByLeader {
			r.Setter = quiz.ByHouse
		}
		if _, err := resolve(*r, games, now.Secrets); err != nil {
			r.List = false // the host has cleared it
		}
	}
	return plan
}
