package party

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

const (
	firstRating = 1500
	// ratingStep is Elo's K: the most that one match moves a rating.
	ratingStep = 32
)

// Leaderboard ranks the guests by their matches against each other, in tournaments or not.
// Readers must not change it.
type Leaderboard struct {
	// Overall is by points over all games, then by fewer matches.
	Overall []Leader `json:"overall"`
	// Games holds the rated games that have been played, in the hub's order.
	Games []Ladder `json:"games"`
}

// Ladder ranks the players of one game by rating.
type Ladder struct {
	Game    string   `json:"game"`
	Leaders []Leader `json:"leaders"`
}

// Leader is a line of the leaderboard.
type Leader struct {
	// Rank counts from 1, and may be shared.
	Rank   int    `json:"rank"`
	Player Player `json:"player"`
	// Points gives 1 for a win and a half for a draw.
	Points float64 `json:"points"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	// Rating is the Elo rating in a [Ladder], and 0 overall.
	Rating int `json:"rating,omitempty"`
}

// ranking is a leaderboard without names, as of a count of the hub's changes to results.
type ranking struct {
	board   Leaderboard
	changes uint64
}

// Leaderboard returns the first limit lines of each list.
func (p *Party) Leaderboard(ctx context.Context, limit int) (Leaderboard, error) {
	kept, err := p.unnamedLeaderboard(ctx)
	if err != nil {
		return Leaderboard{}, err
	}
	names := p.names(ctx)
	named := func(leaders []Leader) []Leader {
		leaders = append([]Leader{}, leaders[:min(max(limit, 0), len(leaders))]...)
		for i := range leaders {
			leaders[i].Player = names(leaders[i].Player.ID)
		}
		return leaders
	}
	board := Leaderboard{Overall: named(kept.Overall), Games: []Ladder{}}
	for _, ladder := range kept.Games {
		board.Games = append(board.Games, Ladder{ladder.Game, named(ladder.Leaders)})
	}
	return board, nil
}

func (p *Party) unnamedLeaderboard(ctx context.Context) (Leaderboard, error) {
	kept, changes := p.ranking.Load(), p.hub.ResultChanges()
	if kept == nil || kept.changes != changes {
		results, err := p.hub.Results(ctx)
		if err != nil {
			return Leaderboard{}, err
		}
		kept = &ranking{rank(p.hub.Games(), results), changes}
		p.ranking.Store(kept)
	}
	return kept.board, nil
}

func rank(games rules.Games, results []rooms.Result) (board Leaderboard) {
	results = slices.DeleteFunc(results, func(r rooms.Result) bool {
		return r.Outcome.Reason == rooms.ReasonCalledOff || r.Players[1] == "" || slices.ContainsFunc(r.Players[:], rooms.IsBot)
	})
	overall := tally{}
	for _, result := range results {
		overall.add(result)
	}
	board.Overall = overall.ranked(func(a, b Leader) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Wins+a.Draws+a.Losses, b.Wins+b.Draws+b.Losses))
	})
	for _, game := range games {
		if leaders := ladder(game.Name(), results); game.Rated() && len(leaders) > 0 {
			board.Games = append(board.Games, Ladder{game.Name(), leaders})
		}
	}
	return board
}

func ladder(game string, results []rooms.Result) []Leader {
	lines, gained := tally{}, map[string]float64{}
	for _, result := range results {
		if result.Game != game {
			continue
		}
		lines.add(result)
		first, second := result.Players[0], result.Players[1]
		expected := 1 / (1 + math.Pow(10, (gained[second]-gained[first])/400))
		change := ratingStep * (points(result.Outcome)[0] - expected)
		gained[first] += change
		gained[second] -= change
	}
	for guest, line := range lines {
		line.Rating = firstRating + int(math.Round(gained[guest]))
		lines[guest] = line
	}
	return lines.ranked(func(a, b Leader) int { return cmp.Compare(b.Rating, a.Rating) })
}

// points returns what an outcome gives each seat.
func points(outcome rules.Outcome) (bySeat [2]float64) {
	switch {
	case outcome.Winner.IsPlayer():
		bySeat[outcome.Winner] = 1
	case outcome.Reason != rooms.ReasonCalledOff && outcome.Reason != ReasonNoShow && outcome.Reason != ReasonWithdrawn:
		bySeat = [2]float64{0.5, 0.5}
	}
	return bySeat
}

// tally holds lines by guest id.
type tally map[string]Leader

func (t tally) add(result rooms.Result) {
	for seat, won := range points(result.Outcome) {
		guest := result.Players[seat]
		line := t[guest]
		line.Player.ID = guest
		line.Points += won
		switch won {
		case 1:
			line.Wins++
		case 0:
			line.Losses++
		default:
			line.Draws++
		}
		t[guest] = line
	}
}

func (t tally) ranked(order func(a, b Leader) int) []Leader {
	leaders := slices.SortedFunc(maps.Values(t), func(a, b Leader) int {
		return cmp.Or(order(a, b), cmp.Compare(a.Player.ID, b.Player.ID))
	})
	for i := range leaders {
		leaders[i].Rank = i + 1
		if i > 0 && order(leaders[i-1], leaders[i]) == 0 {
			leaders[i].Rank = leaders[i-1].Rank
		}
	}
	return leaders
}
