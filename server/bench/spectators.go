package main

import "context"

const spectators = 5000

var watchedMatches = plan{game: "tictactoe", warmUp: 1, moves: 30}

func spectatorExperiments() []experiment {
	return []experiment{{
		name: "spectators", against: peer,
		rows: []row{{"CPU per delivery to spectators, HTML", "µs", times(1.25, floorName)}},
		measure: func(ctx context.Context, t *trial) ([]float64, error) {
			_, delivery, err := t.cpuPerSpectator(ctx, t.scaled(spectators))
			return []float64{delivery}, err
		},
	}}
}

// cpuPerSpectator returns the microseconds that one arrival costs, and one delivery.
func (t *trial) cpuPerSpectator(ctx context.Context, crowd int) (arrival, delivery float64, err error) {
	s, err := t.start(ctx)
	if err != nil {
		return 0, 0, err
	}
	groups, err := t.seat(ctx, s, 1, watchedMatches, asHTML)
	if err != nil {
		return 0, 0, err
	}
	watched := groups[0]
	arriving, err := s.cpuDuring(func() error {
		if err := watched.admitCrowd(ctx, crowd); err != nil {
			return err
		}
		return watched.awaitQuiet(ctx) // telling each about the others is part of the cost
	})
	if err != nil {
		return 0, 0, err
	}
	if _, err := playAll(ctx, groups, warmedUp); err != nil {
		return 0, 0, err
	}
	watched.deliveries = 0
	_, delivering, err := t.playToTheEnd(ctx, s, groups)
	if err != nil {
		return 0, 0, err
	}
	return microsEach(arriving, crowd), microsEach(delivering, watched.deliveries), audit(ctx, groups)
}
