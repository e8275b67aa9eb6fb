// Package search chooses and judges moves in all four kinds of draughts, by iterative deepening
// of an alpha-beta search with a transposition table, quiescence, and less depth for moves and
// positions that are unlikely to matter.
//
// Nothing is kept between calls, so a result depends on the arguments alone unless ctx ends first.
package search

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/tablebase"
)

const (
	// MaxDepth is the deepest search, in plies.
	MaxDepth = 60
	// maxPly bounds a line with its extensions.
	maxPly = 120

	// Scores are for the side to move, in hundredths of a man. A win n plies away scores win - n.
	win       = 30_000
	certain   = win - 1000
	likelyWin = 2000

	// A search of up to shallow plies leaves nothing out.
	shallow = 3
	// aspiration is how far a deeper search is expected to stay from the last score.
	aspiration = 12
)

// Game is a position that has a legal move, with what the draw rules remember.
type Game struct {
	Variant  *engine.Variant
	Position engine.Position
	// Seen lists the positions since the last move that cannot be undone, up to but without this one.
	Seen   []engine.Position
	Counts Counts
	// Count returns the counts after a move, and whether they draw. It is not called for a position
	// without a king, where nothing counts.
	Count func(Counts, engine.Position, engine.Move) (_ Counts, drawn bool)
	// Leeway returns how many plies can be played before any count could draw.
	Leeway func(Counts) int

	// Score judges a position in which nothing can be taken, for the side to move.
	Score func(engine.Position) int
	// Endings may be nil.
	Endings *tablebase.Table
}

// Counts holds the plies that each draw rule has counted.
type Counts [8]uint8

// Limits ends a search at whichever comes first.
type Limits struct {
	// Depth is in plies, at most [MaxDepth]. Forced moves are free.
	Depth int
	// Work is roughly a number of positions.
	Work int
}

// Best returns the best move found. Rng decides between moves that seem equal.
func Best(ctx context.Context, game Game, limits Limits, rng *rand.Rand) engine.Move {
	moves := game.Variant.AppendMoves(nil, game.Position)
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	if len(moves) == 1 || ctx.Err() != nil {
		return moves[0]
	}
	var last Result
	for result := range newSearcher(ctx, game, limits.Work).deepen(moves, limits.Depth) {
		// The next depth would hardly finish, or change a choice that this one has confirmed.
		if result.Depth > shallow && result.Move == last.Move && result.Score > last.Score-aspiration && result.Work > limits.Work/3 {
			break
		}
		last = result
	}
	return moves[0]
}

// Result is what a search to some depth has found.
type Result struct {
	Move         engine.Move
	Depth, Score int
	// Work is what all depths so far have taken.
	Work int
}

// IsDecisive reports whether a score is that of a forced win or loss.
func IsDecisive(score int) bool { return max(score, -score) > certain }

// Deepen yields the result of each depth that it finishes, and a function that returns the line of
// best play behind it.
func Deepen(ctx context.Context, game Game, limits Limits) iter.Seq2[Result, func() []engine.Move] {
	return func(yield func(Result, func() []engine.Move) bool) {
		s := newSearcher(ctx, game, limits.Work)
		for result := range s.deepen(game.Variant.AppendMoves(nil, game.Position), limits.Depth) {
			if !yield(result, func() []engine.Move { return s.bestLine(result) }) {
				return
			}
		}
	}
}

// Verdict compares a move with the best one. Scores are the mover's, in hundredths of a man; a
// forced win or loss is beyond any material.
type Verdict struct {
	Best                   engine.Move
	BestScore, PlayedScore int
}

// Judge scores a legal move and the best one at the same depth. It reports false if it had to stop
// before it knew anything.
func Judge(ctx context.Context, game Game, played engine.Move, limits Limits) (verdict Verdict, ok bool) {
	moves := game.Variant.AppendMoves(nil, game.Position)
	s := newSearcher(ctx, game, limits.Work)
	for depth := 1; depth <= limits.Depth; depth++ {
		score := s.bringBestFirst(moves, depth, -win, win)
		next := Verdict{Best: played, BestScore: score, PlayedScore: score}
		if moves[0] != played {
			next.PlayedScore = s.try(game.Position, played, depth-1, 0, -win, win)
			if next.BestScore = max(score, next.PlayedScore); next.PlayedScore < score {
				next.Best = moves[0]
			}
		}
		if s.stopped {
			break
		}
		verdict, ok = next, true
	}
	return verdict, ok
}

// searcher is the state of one search.
type searcher struct {
	Game
	ctx            context.Context
	transpositions transpositions

	work, workLeft, nextPoll int
	stopped                  bool

	// line is Game.Seen, the root, and then the positions on the way to the one being searched.
	line []visit
	// moves has a list for each ply, kept for its room.
	moves   [maxPly + 1][]engine.Move
	history history
}

type visit struct {
	position engine.Position
	counts   Counts
	// reversible is how many of the positions before this one could come up again.
	reversible int
}

func newSearcher(ctx context.Context, game Game, work int) *searcher {
	s := &searcher{
		Game: game, ctx: ctx, transpositions: newTranspositions(work),
		work: work, workLeft: work, nextPoll: work, line: make([]visit, len(game.Seen)+maxPly+1),
	}
	for i, position := range append(slices.Clip(game.Seen), game.Position) {
		s.line[i] = visit{position, game.Counts, i}
	}
	return s
}

// deepen keeps the best move that is known first among the root's moves, also when it is stopped.
func (s *searcher) deepen(moves []engine.Move, deepest int) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		for depth, score := 1, 0; depth <= deepest; depth++ {
			score = s.searchRoot(moves, depth, score)
			// An ending is settled only once the depth reaches it, or a shorter one might be missed.
			if s.stopped || !yield(Result{moves[0], depth, score, s.work - s.workLeft}) || win-max(score, -score) <= depth {
				return
			}
		}
	}
}

// searchRoot looks for a score near the expected one first, which is quicker.
func (s *searcher) searchRoot(moves []engine.Move, depth, expected int) int {
	alpha, beta := -win, win
	if depth > shallow && !IsDecisive(expected) {
		alpha, beta = expected-aspiration, expected+aspiration
	}
	for margin := 4 * aspiration; ; margin *= 4 {
		switch score := s.bringBestFirst(moves, depth, alpha, beta); {
		case s.stopped, alpha < score && score < beta:
			return score
		case score <= alpha:
			alpha = max(score-margin, -win)
		default:
			beta = min(score+margin, win)
		}
	}
}

// bringBestFirst searches the root's moves and returns the best score. If it is stopped, the first
// move is still the best that is known.
func (s *searcher) bringBestFirst(moves []engine.Move, depth, alpha, beta int) int {
	best := s.try(s.Position, moves[0], depth-1, 0, alpha, beta)
	for i := 1; i < len(moves) && best < beta && !s.stopped; i++ {
		move, floor := moves[i], max(alpha, best)
		if score := s.try(s.Position, move, depth-1, 0, floor, floor+1); score <= floor {
			best = max(best, score)
		} else if score = s.try(s.Position, move, depth-1, 0, floor, beta); score > floor && !s.stopped {
			copy(moves[1:], moves[:i])
			best, moves[0] = score, move
		}
	}
	return best
}

// bestLine follows the table from a result's move, for no more plies than were searched.
func (s *searcher) bestLine(result Result) []engine.Move {
	line, p := []engine.Move{result.Move}, s.Position.Play(result.Move)
	for len(line) < result.Depth {
		moves, index := s.Variant.AppendMoves(nil, p), 0
		if known, key := s.transpositions.find(p); known.key == key {
			index = int(known.move)
		} else if len(moves) > 1 {
			break
		}
		if index >= len(moves) {
			break
		}
		line, p = append(line, moves[index]), p.Play(moves[index])
	}
	return line
}

// spend counts work, and stops the search when there is none left or ctx has ended.
func (s *searcher) spend(work int) {
	const pollEvery = 1024
	if s.workLeft -= work; s.workLeft < s.nextPoll {
		s.nextPoll = max(s.workLeft-pollEvery, 0)
		s.stopped = s.workLeft < 0 || s.ctx.Err() != nil
	}
}
