// Package referee runs a game's rules as a filter: lines of moves in, lines of JSON out.
//
// A line is "SEAT MOVE", where SEAT is 0, 1 or chance. "SEAT ?LEVEL" has a bot move for the seat,
// "chance ?" draws at random, and "new" starts another match.
package referee

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Config says what to referee, and for whom.
type Config struct {
	Game    *rules.Game
	Options rules.Options
	// Viewer is the seat whose view goes into every answer.
	Viewer rules.Seat
	// Seed decides all that bots and chance do.
	Seed int64
}

// The fields of these two answers are public, in name and in order.
type (
	accepted struct {
		OK     bool   `json:"ok"`
		Move   string `json:"move"`
		Answer string `json:"answer"`
		rules.Status
		View any `json:"view"`
	}
	refused struct {
		OK      bool   `json:"ok"`
		Code    string `json:"code"`
		Message string `json:"message"`
	}
)

var movers = map[string]rules.Seat{"0": 0, "1": 1, "chance": rules.Chance}

type referee struct {
	Config
	rng          *rand.Rand
	fresh, match rules.Match
}

// Run answers each line of in with a single write to out, until in or ctx ends. A line that is
// refused changes nothing, and is not an error.
func Run(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	fresh, _, err := config.Game.Start(config.Options)
	if err != nil {
		return err
	}
	r := referee{Config: config, rng: rand.New(rand.NewPCG(uint64(config.Seed), 0)), fresh: fresh, match: fresh}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for line, err := range Lines(in) {
		var played rules.Played
		if err == nil {
			played, err = r.runLine(ctx, line)
		}
		// A bot that was cut short has not played the move that the seed promises.
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		answer, err := r.answer(played, err)
		if err != nil {
			return err
		}
		if err := encoder.Encode(answer); err != nil {
			return err
		}
	}
	return nil
}

// answer words the result of a line. An error that is no refusal has no answer, and comes back.
func (r *referee) answer(played rules.Played, err error) (any, error) {
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return refused{Code: refusal.Code, Message: i18n.Match("en").Refusal(r.Game.Name(), refusal)}, nil
	}
	if err != nil {
		return nil, err
	}
	return accepted{
		OK:     true,
		Move:   played.Move,
		Answer: played.Answer,
		Status: r.match.Status(),
		View:   r.match.View(r.Viewer),
	}, nil
}

func (r *referee) runLine(ctx context.Context, line string) (rules.Played, error) {
	line = strings.TrimSpace(line)
	if line == "new" {
		r.match = r.fresh
		return rules.Played{Move: line}, nil
	}
	gap := strings.IndexFunc(line, unicode.IsSpace)
	seat, known := movers[line[:max(gap, 0)]]
	if !known {
		return rules.Played{}, rules.Refuse("referee-line")
	}
	move := strings.TrimSpace(line[gap:])
	if level, asked := strings.CutPrefix(move, "?"); asked {
		var err error
		if move, err = r.choose(ctx, seat, level); err != nil {
			return rules.Played{}, err
		}
	}
	next, played, err := r.match.Play(seat, move)
	if err != nil {
		return rules.Played{}, err
	}
	r.match = next
	return played, nil
}

// choose has chance or a bot pick a move. A refusal draws no random number.
func (r *referee) choose(ctx context.Context, seat rules.Seat, level string) (string, error) {
	if err := r.match.Status().Admit(seat); err != nil {
		return "", err
	}
	if seat == rules.Chance {
		if level != "" {
			return "", rules.Refuse("referee-line")
		}
		return r.match.Roll(r.rng), nil
	}
	var names []string
	for _, known := range r.Game.Levels() {
		if strings.EqualFold(string(known), level) {
			return r.match.Suggest(ctx, known, seat, r.rng), nil
		}
		names = append(names, string(known))
	}
	return "", rules.Refuse("unknown-level", "known", strings.Join(names, ", "))
}
