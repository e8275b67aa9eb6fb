package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"strconv"

	"github.com/gorilla/websocket"
)

// The frames of Socket.IO, in the game's namespace.
const (
	socketIOOpen    = "0"
	socketIOPing    = "2"
	socketIOPong    = "3"
	socketIOConnect = "40/tictactoe,"
	socketIOEvent   = "42/tictactoe,"
)

// boardgameRoom is a match of boardgame.io, which the first to ask for it creates.
type boardgameRoom struct {
	service *service
	id      string
}

func openBoardgameRoom(_ context.Context, s *service, _ *script) (room, error) {
	return &boardgameRoom{s, rand.Text()}, nil
}

func (r *boardgameRoom) enter(ctx context.Context, who int, _ format) (*client, error) {
	c, err := dial(ctx, "ws://"+r.service.address()+"/socket.io/?EIO=4&transport=websocket", nil, r)
	if err != nil {
		return nil, err
	}
	if err := c.skipTo(socketIOOpen); err != nil {
		return nil, err
	}
	if err := c.ask(websocket.TextMessage, socketIOConnect, socketIOConnect); err != nil {
		return nil, err
	}
	player := "null"
	if who != spectator {
		player = strconv.Quote(strconv.Itoa(who))
	}
	return c, c.ask(websocket.TextMessage, fmt.Sprintf(socketIOEvent+`["sync",%q,%s,null,2]`, r.id, player), socketIOEvent+`["sync"`)
}

func (r *boardgameRoom) say(c *client, s *step) error {
	const update = `["update",{"type":"MAKE_MOVE","payload":{"type":"move","args":[%q],"playerID":"%d"}},%d,%q,"%[2]d"]`
	return c.write(websocket.TextMessage, fmt.Appendf([]byte(socketIOEvent), update, s.peerMove(), s.player, s.number-1, r.id))
}

// hear goes by the number that ends the state, because an update follows an invalid move too.
func (*boardgameRoom) hear(c *client, frame []byte, s *step) (meaning, error) {
	switch {
	case string(frame) == socketIOPing:
		return 0, c.write(websocket.TextMessage, []byte(socketIOPong))
	case s == nil || !hasPrefix(frame, socketIOEvent+`["update"`):
		return 0, nil
	case bytes.Contains(frame, fmt.Appendf(nil, `"_stateID":%d},[`, s.number)):
		return accepted | shown, nil
	default:
		return 0, fmt.Errorf("the state has not moved on: %s", frame)
	}
}
