// Package simulation is a test that plays the catalog's games, in rooms and in quizzes, on hubs on
// virtual time, through a bad network, a bad store and restarts, and holds all that they say and show
// to a model of its own.
//
//	go test ./rooms/internal/simulation -seeds 2000
//
// A seed fixes every choice and every delay. Only the order of what falls on the same instant is
// left to Go's scheduler, so a failure may need a few tries to show again.
//
// Even seeds run three hubs on one store, and with -hubs 3 all do.
package simulation
