package server

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

const (
	// lobbyLength is how many rooms each of the lobby's lists shows.
	lobbyLength = 20
	// lobbyPause is the least time between updates, however fast rooms come and go.
	lobbyPause = 250 * time.Millisecond
)

// lobbyFeed keeps every open lobby page current, drawing once for each language.
type lobbyFeed struct {
	hub *rooms.Hub
	log *slog.Logger

	mu       sync.Mutex
	readers  map[*lobbyReader]struct{}
	pictures map[*i18n.Lang]*picture // emptied by every change
}

// lobbyReader connects one socket to the lobby.
type lobbyReader struct {
	lobby *lobbyFeed
	lang  *i18n.Lang
	wake  func()
	sent  *picture
}

func newLobbyFeed(hub *rooms.Hub, log *slog.Logger) *lobbyFeed {
	return &lobbyFeed{hub: hub, log: log, readers: map[*lobbyReader]struct{}{}, pictures: map[*i18n.Lang]*picture{}}
}

func (s *server) lobbySocket(w http.ResponseWriter, r *http.Request) error {
	return s.accept(w, r, func(wake func()) (feed, error) {
		reader := &lobbyReader{lobby: s.lobby, lang: languageOf(r), wake: wake}
		s.lobby.mu.Lock()
		defer s.lobby.mu.Unlock()
		s.lobby.readers[reader] = struct{}{}
		return reader, nil
	})
}

// run passes changes on until ctx ends.
func (l *lobbyFeed) run(ctx context.Context) {
	for {
		select {
		case <-l.hub.LobbyChanged():
		case <-ctx.Done():
			return
		}
		l.mu.Lock()
		clear(l.pictures)
		for reader := range l.readers {
			reader.wake()
		}
		l.mu.Unlock()
		select {
		case <-time.After(lobbyPause):
		case <-ctx.Done():
		}
	}
}

func (l *lobbyFeed) read(ctx context.Context) web.Lobby {
	return web.Lobby{Waiting: l.hub.Lobby(ctx, rooms.Waiting, lobbyLength), Playing: l.hub.Lobby(ctx, rooms.Playing, lobbyLength)}
}

func (l *lobbyFeed) picture(lang *i18n.Lang) (*picture, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pictures[lang] == nil {
		frame, err := web.LobbyFrame(lang, l.read(context.Background()))
		if err != nil {
			return nil, err
		}
		l.pictures[lang] = newPicture(frame)
	}
	return l.pictures[lang], nil
}

func (r *lobbyReader) news() ([][]byte, error) {
	var next *picture
	err := contain(func() (err error) {
		next, err = r.lobby.picture(r.lang)
		return err
	})
	if err != nil {
		r.lobby.log.Error("cannot draw the lobby", "error", err)
		return nil, err
	}
	messages := next.since(r.sent)
	r.sent = next
	return messages, nil
}

// receive takes any message for a ping, since the lobby has no commands.
func (*lobbyReader) receive([]byte, bool, time.Duration) ([][]byte, error) {
	return [][]byte{pongMessage}, nil
}

func (r *lobbyReader) close() {
	r.lobby.mu.Lock()
	defer r.lobby.mu.Unlock()
	delete(r.lobby.readers, r)
}
