package party

import (
	"context"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// Leaderboard ranks the guests by their matches against each other, in tournaments or not.
type Leaderboard struct {
	// Overall is by points over all games, then by fewer matches.
	Overall []Leader `json:"overall"`
	// Games holds the rated games that have been played, in the hub's order.
	Games []Ladder `json:"games"`
	// Spectators is by the points for predictions and sealed guesses, and has nothing else in its lines.
	Spectators []Leader `json:"spectators"`
	// Evening numbers the evening that this is of, from 1, and Evenings counts them.
	Evening  int `json:"evening"`
	Evenings int `json:"evenings"`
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

// Leaderboard returns the first limit lines of each list, for this evening.
func (p *Party) Leaderboard(ctx context.Context, limit int) (Leaderboard, error) {
	return p.LeaderboardOf(ctx, latestEvening, limit)
}

// LeaderboardOf is [Party.Leaderboard] for the evening with a number, or with 0 for this one. A match
// counts in the evening in which it ended.
func (p *Party) LeaderboardOf(ctx context.Context, evening, limit int) (Leaderboard, error) {
	board, err := p.rankings.top(ctx, p.hub, evening, limit)
	name := func(leaders []Leader) {
		for i := range leaders {
			leaders[i].Player = p.player(ctx, leaders[i].Player.ID)
		}
	}
	name(board.Overall)
	name(board.Spectators)
	for _, ladder := range board.Games {
		name(ladder.Leaders)
	}
	return board, err
}

// points returns what an outcome gives each seat.
func points(outcome rules.Outcome) (bySeat [2]float64) {
	switch {
	case outcome.Winner.IsPlayer():
		bySeat[outcome.Winner] = 1
	case outcome.Reason != rooms.ReasonCalledOff && !isForfeit(outcome):
		bySeat = [2]float64{0.5, 0.5}
	}
	return bySeat
}
