// Package jetstream keeps a hub's rooms, guests and chat in one NATS JetStream stream, which any
// number of nodes may share.
//
// JetStream does all the ordering and replication. A change is one atomic batch of messages, whose
// last names the message that it expects to follow. The stream's leader has the last word on every
// read, and the other replicas only make a long one faster. subjects.go has the layout.
//
// A deleted room keeps one marker, and what else is removed leaves a blank for ten minutes. Besides a room's
// five subjects and a guest's three, each deleted code and each player of a quiz has one.
//
// A guest's history reads all of that guest's listings. The leaderboard reads every result, and expiry every
// listing, guest or line of chat. A stream stages 50 batches at once, and a lone server stages each on disk, so
// it is slow at starting and ending matches. After an election or a lost link, a node asks once for each room
// that it follows. Besides, it checks 1,000 rooms every 5 s, for news lost between servers.
package jetstream

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlour/parlour/rooms"
)

// Config says how to reach a cluster. Only URL is needed.
type Config struct {
	// URL is a server's address, or several joined by commas. It may hold a user and a password.
	URL string
	// Credentials is a NATS credentials file.
	Credentials string
	// CA is a file of the authorities to trust. Cert and Key are this node's own, for mutual TLS.
	CA, Cert, Key string
	// Replicas is how many servers keep the stream. With 0 it is three, or one on a server that is in
	// no cluster. A stream that has fewer is given more, and none is ever taken away.
	Replicas int
	Log      *slog.Logger
}

// Store is a [rooms.Store] on JetStream. A method that gets no answer from the stream's leader within
// five seconds, or by its context's deadline, fails with [rooms.ErrNoQuorum]. Once SavePulse has failed
// so, the other methods do at once, until a write succeeds or five seconds pass without another failed pulse.
type Store struct {
	log       *slog.Logger
	link      *link
	bus       *bus
	followers *followers
	// pulseFailed is when a pulse last found no quorum, or nil if a write has succeeded since.
	pulseFailed atomic.Pointer[time.Time]

	stop    context.CancelFunc
	working sync.WaitGroup
}

var _ rooms.Store = (*Store)(nil)

// Open connects to a cluster and makes the stream if need be, for which it waits up to half a
// minute. Several nodes may do so at once. It refuses a stream in a newer format, and one that an
// [Import] has left unfinished. Once open, a Store reconnects for ever.
func Open(ctx context.Context, config Config) (*Store, error) {
	s, err := open(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := s.refuseUnfinishedImport(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("open the NATS store: %w", err)
	}
	return s, nil
}

func open(ctx context.Context, config Config) (*Store, error) {
	s := &Store{log: config.Log}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	conn, err := connect(config, s.log)
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	s.link = newLink(life, conn)
	s.bus = &bus{s.link}
	s.followers = newFollowers(s)
	conn.SetReconnectHandler(s.reconnected)
	s.working.Go(s.link.outbox.run)
	s.working.Go(s.link.dispatcher.run)
	s.working.Go(func() { s.followers.keepChecking(life) })

	if err = s.link.listen(); err == nil {
		err = s.prepareStream(ctx, config.Replicas)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("open the NATS store: %w", err)
	}
	return s, nil
}

// Bus returns the way to the other nodes of this store. It closes with the store.
func (s *Store) Bus() rooms.Bus { return s.bus }

// Close sends what was published on the bus, and disconnects. Later reads and writes fail.
func (s *Store) Close() error {
	s.stop()
	s.working.Wait()
	s.link.conn.Close()
	return nil
}
