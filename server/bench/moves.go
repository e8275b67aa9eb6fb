package main

import "context"

const busyRooms = 200

// ticTacToe has a warm-up for the sake of the peers, whose code is compiled as it runs.
var ticTacToe = plan{game: "tictactoe", warmUp: 30, moves: 100}

func movesExperiments() []experiment {
	moves := func(name, label string, against kind, factor float64, p plan, f format) experiment {
		return experiment{
			name: "moves/" + name, against: against,
			rows: []row{{"CPU per move, " + label, "µs", times(factor, floorName)}},
			measure: func(ctx context.Context, t *trial) ([]float64, error) {
				s, err := t.start(ctx)
				if err != nil {
					return nil, err
				}
				cost, err := t.cpuPerMove(ctx, s, p, f)
				return []float64{cost}, err
			},
		}
	}
	return []experiment{
		moves("json", "tic-tac-toe, JSON", peer, 3, ticTacToe, asJSON),
		moves("html/tictactoe", "tic-tac-toe, HTML", floor, 5, ticTacToe, asHTML),
		moves("html/battleship", "Battleship, HTML", floor, 7, plan{game: "battleship", moves: 50}, asHTML),
		moves("html/draughts", "draughts, HTML", floor, 6, plan{game: "draughts", moves: 50}, asHTML),
		clusterExperiment(),
	}
}

// warmUp seats the busy rooms, and plays what is not measured.
func (t *trial) warmUp(ctx context.Context, s *service, p plan, f format) ([]*roomClients, error) {
	groups, err := t.seat(ctx, s, t.scaled(busyRooms), p, f)
	if err == nil {
		_, err = playAll(ctx, groups, warmedUp)
	}
	return groups, err
}

// cpuPerMove is in microseconds. Rematches add to the CPU time, but are not counted as moves.
func (t *trial) cpuPerMove(ctx context.Context, s *service, p plan, f format) (float64, error) {
	groups, err := t.warmUp(ctx, s, p, f)
	if err != nil {
		return 0, err
	}
	moves, cpu, err := t.playToTheEnd(ctx, s, groups)
	if err != nil {
		return 0, err
	}
	return microsEach(cpu, moves), audit(ctx, groups)
}
