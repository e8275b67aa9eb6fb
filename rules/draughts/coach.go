package draughts

import (
	"context"
	"math"
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/search"
)

const (
	// The coach shares its work between the moves of a match.
	coachWork, coachWorkPerMove = 24_000_000, 500_000

	// A side's standing runs from -1 to 1, and a man up is about a half.
	level    = 0.15
	decisive = 0.4
	// A mistake loses this much standing. A slip is spoken of only if it began the end.
	mistake, slip = 0.2, 0.08
)

// judgement is a move beside the best one, with the mover's standing after each.
type judgement struct {
	by              rules.Seat
	move, better    string
	forced, weighed bool
	best, played    float64
}

func (j judgement) loss() float64 { return j.best - j.played }

func (r revision) coach(ctx context.Context, steps []rules.Step[View]) []rules.Remark {
	limits := search.Limits{Depth: search.MaxDepth, Work: min(coachWorkPerMove, coachWork/max(len(steps), 1))}
	var judgements []judgement
	for _, step := range steps {
		j := r.judge(ctx, step, limits)
		if ctx.Err() != nil {
			break
		}
		judgements = append(judgements, j)
	}
	remarks, fatal := make([]rules.Remark, len(judgements)), fatalMove(judgements)
	for i, j := range judgements {
		remarks[i] = j.remark(i == fatal)
	}
	return remarks
}

func (r revision) judge(ctx context.Context, step rules.Step[View], limits search.Limits) judgement {
	game := r.expertGame(step.Known)
	squares, _ := game.Variant.ParseMove(step.Move) // the move was accepted
	fits, _ := game.Variant.Match(game.Position, squares)
	j := judgement{by: step.By, move: step.Move, forced: len(step.Known.Legal) == 1}
	if verdict, ok := search.Judge(ctx, game, fits[0].Move, limits); ok {
		j.weighed, j.better = true, notate(game.Variant, game.Position, verdict.Best)
		j.best, j.played = standing(verdict.BestScore), standing(verdict.PlayedScore)
	}
	return j
}

func standing(score int) float64 { return math.Tanh(float64(score) / 220) }

// fatalMove finds the costliest move in the loser's last slide from a level position, which need
// not hold any one great mistake. It returns -1 if nobody ends up lost, or through no move of theirs.
func fatalMove(judgements []judgement) int {
	if len(judgements) == 0 {
		return -1
	}
	last := judgements[len(judgements)-1]
	if math.Abs(last.played) < decisive {
		return -1
	}
	loser := last.by
	if last.played > 0 {
		loser = loser.Other()
	}
	fatal, cost := -1, slip
	for i, j := range slices.Backward(judgements) {
		if j.by != loser {
			continue
		}
		if j.best > -decisive && j.loss() > cost {
			fatal, cost = i, j.loss()
		}
		if j.best > -level && fatal >= 0 {
			break
		}
	}
	return fatal
}

func (j judgement) remark(fatal bool) rules.Remark {
	remark := rules.Remark{Balance: j.played, Weighed: j.weighed, Args: []any{"move", j.move, "better", j.better}}
	if j.by == 1 {
		remark.Balance = -j.played
	}
	switch {
	case j.forced:
		remark.Code = "forced"
	case j.move == j.better:
		remark.Code = "best"
	case fatal, j.loss() >= mistake && j.best > -decisive && j.played <= -decisive:
		remark.Code, remark.Better, remark.Blunder = "threw-game", j.better, true
	case j.best >= decisive && j.played < level:
		remark.Code, remark.Better, remark.Blunder = "threw-win", j.better, true
	case j.loss() >= mistake:
		remark.Code, remark.Better = "mistake", j.better
	}
	return remark
}
