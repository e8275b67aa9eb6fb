package jetstream

import (
	"testing"

	natsjs "github.com/nats-io/nats.go/jetstream"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storetest"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
)

func TestContractOnOneServer(t *testing.T) {
	t.Parallel()
	checkContract(t, natstest.Run(t, 1, nil))
}

func TestContractOnThreeServers(t *testing.T) {
	t.Parallel()
	checkContract(t, runThree(t))
}

func checkContract(t *testing.T, cluster *natstest.Cluster) {
	storetest.Run(t, func(t *testing.T) (rooms.Store, func() rooms.Store) {
		s := mustOpen(t, cluster.URL())
		// Emptying the stream is much quicker than electing the leader of a new one.
		ok(t, streamOf(t, s).Purge(t.Context()))
		return s, func() rooms.Store {
			ok(t, s.Close())
			return mustOpen(t, cluster.URL())
		}
	})
}

func runThree(t *testing.T) *natstest.Cluster {
	t.Helper()
	if testing.Short() {
		t.Skip("three servers take a while to elect a leader")
	}
	return natstest.Run(t, 3, nil)
}

func mustOpen(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), Config{URL: url})
	ok(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func managerOf(t *testing.T, s *Store) natsjs.JetStream {
	t.Helper()
	js, err := natsjs.New(s.link.conn)
	ok(t, err)
	return js
}

func streamOf(t *testing.T, s *Store) natsjs.Stream {
	t.Helper()
	stream, err := managerOf(t, s).Stream(t.Context(), streamName)
	ok(t, err)
	return stream
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
