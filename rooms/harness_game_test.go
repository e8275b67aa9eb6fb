package rooms_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rules"
)

// duelGame has simultaneous secret moves, chance and a solo option. In each of three rounds every
// player picks a digit in secret, and then a die is rolled. The higher sum of picks wins.
var duelGame = rules.Define(rules.Definition[duel, duelView]{
	Name:     "duel",
	Revision: 1,
	Options: []rules.Option{
		{Name: "players", Default: "2", Min: 1, Max: 2},
		{Name: "bot", Default: "quick", Choices: []string{"quick", "slow", "broken"}},
	},
	Start:  func(o rules.Options) (duel, error) { return duel{solo: o.Int("players") == 1, bot: o["bot"]}, nil },
	Solo:   func(o rules.Options) bool { return o.Int("players") == 1 },
	Chance: func(_ duel, rng *rand.Rand) string { return "roll " + strconv.Itoa(1+rng.IntN(6)) },
	Bots:   map[rules.Level]rules.Bot[duelView]{rules.Easy: duelBot},
})

func duelBot(ctx context.Context, _ rules.Seat, view duelView, _ *rand.Rand) string {
	switch view.Bot {
	case "slow":
		<-ctx.Done()
	case "broken":
		panic("a secret")
	}
	return "1"
}

type duel struct {
	solo        bool
	bot         string
	picks, sums [2]int
	rolls       string
}

type duelView struct {
	Bot   string
	Picks [2]int
	Rolls string
}

func (d duel) Status() rules.Status {
	picking := rules.Seats{d.picks[0] == 0, d.picks[1] == 0 && !d.solo}
	switch {
	case len(d.rolls) == 3 && d.sums[0] >= d.sums[1]:
		return rules.Over(0, "sum")
	case len(d.rolls) == 3:
		return rules.Over(1, "sum")
	case picking == rules.Seats{}:
		return rules.Turn(rules.Chance)
	default:
		return rules.Status{ToAct: picking}
	}
}

func (d duel) Play(by rules.Seat, move string) (duel, rules.Played, error) {
	if err := d.Status().Admit(by); err != nil {
		return d, rules.Played{}, err
	}
	if by == rules.Chance {
		d.rolls, d.picks = d.rolls+strings.TrimPrefix(move, "roll "), [2]int{}
		return d, rules.Openly(move, ""), nil
	}
	pick, _ := strconv.Atoi(move)
	if pick < 1 || pick > 9 {
		return d, rules.Played{}, &rules.Refusal{Code: "not-a-digit"}
	}
	d.picks[by] = pick
	d.sums[by] += pick
	return d, rules.Played{Move: move, Public: "pick"}, nil
}

func (d duel) View(viewer rules.Seat) duelView {
	view := duelView{Bot: d.bot, Rolls: d.rolls}
	for seat := range rules.Seat(2) {
		if viewer == seat || viewer == rules.Hindsight {
			view.Picks[seat] = d.picks[seat]
		}
	}
	return view
}

// round has the tabs pick, and waits for the die.
func round(tabs ...*tab) {
	for _, t := range tabs {
		t.w.Helper()
		t.play("5")
	}
	tabs[0].w.pass(0)
}
