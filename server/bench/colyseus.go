package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/gorilla/websocket"
)

// A frame of Colyseus starts with one of these.
const (
	colyseusJoin  = "\x0a"
	colyseusError = "\x0b"
	colyseusData  = "\x0d"
	colyseusState = "\x0e"
	colyseusPatch = "\x0f"
)

var colyseusAck = colyseusData + packed("ack")

// packed is a string of under 32 bytes in MessagePack.
func packed(text string) string { return string([]byte{0xa0 | byte(len(text))}) + text }

// colyseusRoom is made by the first to enter it.
type colyseusRoom struct {
	service *service
	id      string
}

func openColyseusRoom(_ context.Context, s *service, _ *script) (room, error) {
	return &colyseusRoom{service: s}, nil
}

func (r *colyseusRoom) enter(ctx context.Context, who int, _ format) (*client, error) {
	path := "/matchmake/joinById/" + r.id
	if who == 0 {
		path = "/matchmake/create/tictactoe"
	}
	var seat struct{ RoomID, ProcessID, SessionID string }
	if err := r.service.call(ctx, http.MethodPost, path, "", fmt.Sprintf(`{"player":%d}`, who), &seat); err != nil {
		return nil, err
	}
	if who == 0 {
		r.id = seat.RoomID
	}
	c, err := dial(ctx, fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", r.service.address(), seat.ProcessID, seat.RoomID, seat.SessionID), nil, r)
	if err != nil {
		return nil, err
	}
	if err := c.skipTo(colyseusJoin); err != nil {
		return nil, err
	}
	return c, c.ask(websocket.BinaryMessage, colyseusJoin, colyseusState)
}

func (*colyseusRoom) say(c *client, s *step) error {
	return c.write(websocket.BinaryMessage, []byte(colyseusData+packed("move")+packed(s.peerMove())))
}

func (*colyseusRoom) hear(_ *client, frame []byte, _ *step) (meaning, error) {
	switch {
	case hasPrefix(frame, colyseusPatch):
		return shown, nil
	case hasPrefix(frame, colyseusAck):
		return accepted, nil
	case hasPrefix(frame, colyseusData), hasPrefix(frame, colyseusError):
		return 0, fmt.Errorf("the server answered %q", frame)
	default:
		return 0, nil
	}
}
