package main

import (
	"context"
	"time"
)

const (
	idleRooms = 4000
	// Idle CPU is measured over the end of the quiet, in which each of Parlour's sockets is pinged once.
	quiet     = 25 * time.Second
	heartbeat = 15 * time.Second
)

var oneMatch = plan{game: "tictactoe", moves: 1}

func idleExperiments() []experiment {
	idle := func(name, label string, against kind, f format, rooms int) experiment {
		return experiment{
			name: "idle/" + name, against: against,
			rows: []row{
				{"Memory per idle connection, " + label, "KiB", times(2, floorName)},
				{"Idle CPU, " + label, "% of a core", atMost(5)},
			},
			measure: func(ctx context.Context, t *trial) ([]float64, error) { return t.idleCost(ctx, f, rooms) },
		}
	}
	return []experiment{
		idle("json", "JSON", peer, asJSON, idleRooms), idle("html", "HTML", floor, asHTML, idleRooms),
		idle("few/json", "JSON, of 2,000", floor, asJSON, idleRooms/4), idle("few/html", "HTML, of 2,000", floor, asHTML, idleRooms/4),
	}
}

func (t *trial) idleCost(ctx context.Context, f format, rooms int) ([]float64, error) {
	s, err := t.start(ctx)
	if err != nil {
		return nil, err
	}
	before, err := s.resident()
	if err != nil {
		return nil, err
	}
	groups, err := t.seat(ctx, s, t.scaled(rooms), oneMatch, f)
	if err != nil {
		return nil, err
	}
	s.web.CloseIdleConnections()
	if err := pause(ctx, quiet-heartbeat); err != nil {
		return nil, err
	}
	var after int64
	cpu, err := s.cpuDuring(func() (err error) {
		if err = pause(ctx, heartbeat); err == nil {
			after, err = s.resident()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// A move in every room shows that both of its connections are alive.
	_, err = playAll(ctx, groups, func(*script) int { return 1 })
	return []float64{float64(after-before) / 1024 / float64(2*len(groups)), 100 * cpu.Seconds() / heartbeat.Seconds()}, err
}
