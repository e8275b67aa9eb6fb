package terminal

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/tty"
)

const quitCommand = "/quit"

// place is the room or the quiz that a [session] is connected to.
type place interface {
	// receive shows a message, and ignores a type that it does not know.
	receive(kind string, message []byte) error
	// isKnown reports whether a state has come, and isOver whether there is no reason to stay.
	isKnown() bool
	isOver() bool
	// next returns the code that play has moved on to, or "".
	next() string
	// isEarly reports whether a move would come before its turn.
	isEarly() bool
	game() (name string, options rules.Options)
	// commands lists those that may be typed after a slash, with their meanings.
	commands() (names, meanings []string)
	// move and command return what to send. command returns nil for one that there is not.
	move(text string) any
	command(name, rest string) any
}

// session is a terminal in a server's room or quiz. It has one command under way at a time, so that
// each is made on the board that the one before it left.
type session struct {
	*console
	place place
	// conn is nil while there is no connection, and lost is set once that has been said.
	conn *websocket.Conn
	lost bool

	draft draft
	// typed holds the lines that wait for their turn.
	typed []string
	// pending is sent again on every new connection until it is answered.
	pending any
	// hurry, unless nil, says when to warn that time is running out.
	hurry <-chan time.Time
}

// run plays in a place until that is over.
func (s *session) run(ctx context.Context, server *client, in place) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	events := make(chan event)
	var following sync.WaitGroup
	following.Go(func() { server.follow(ctx, events) })
	defer following.Wait()
	defer cancel()

	s.place, s.conn, s.pending = in, nil, nil
	for err == nil && s.failed == nil && !in.isOver() {
		err = s.step(ctx, events)
	}
	return err
}

func (s *session) step(ctx context.Context, events <-chan event) error {
	for len(s.typed) > 0 && s.readyFor(s.typed[0]) {
		s.runLine(ctx, s.typed[0])
		s.typed = s.typed[1:]
	}
	s.ask("", &s.draft, s.draft.Secrecy == tty.Secret)
	// A script is read no faster than it is played, so its end comes after its last answer.
	inputs := s.inputs
	if s.editor == nil && (len(s.typed) > 0 || !s.idle()) {
		inputs = nil
	}
	select {
	case <-ctx.Done():
		return errLeft
	case <-s.hurry:
		s.say(tty.Bad, s.T("terminal.hurry"))
		return nil
	case e := <-events:
		return s.handle(e)
	case in := <-inputs:
		line, entered, err := s.take(in)
		if entered {
			s.typed = append(s.typed, line)
		}
		return err
	}
}

func (s *session) idle() bool { return s.place.isKnown() && s.pending == nil }

// readyFor holds a script's move back until its turn. A person is told at once instead.
func (s *session) readyFor(line string) bool {
	return s.idle() && (s.editor != nil || !s.place.isEarly() || !isMove(line))
}

func isMove(line string) bool { return line != "" && line[0] != '/' && !asksForHelp(line) }

func (s *session) runLine(ctx context.Context, line string) {
	switch {
	case asksForHelp(line):
		s.help()
		s.listCommands()
	case line == "" || isMove(line):
		s.draft.random = func() string { return s.randomSecret(ctx) }
		if move, whole := s.draft.add(line); whole {
			s.pending = s.place.move(move)
		}
	default:
		name, rest, _ := strings.Cut(line[1:], " ")
		if s.pending = s.place.command(strings.ToLower(name), rest); s.pending == nil {
			s.say(tty.Bad, s.T("terminal.unknown-command"))
		}
	}
	s.transmit()
}

func (s *session) listCommands() {
	names, meanings := s.place.commands()
	names, meanings = append(slices.Clip(names), quitCommand[1:]), append(meanings, s.T("terminal.command.quit"))
	var left, right []tty.Line
	for i, name := range names {
		left, right = append(left, tty.Strong.Line("/"+name)), append(right, tty.Plain.Line(meanings[i]))
	}
	s.print(tty.Beside(left, right)...)
}

// randomSecret borrows the easy bot's, from a match of its own. Where this version cannot start
// one, it returns no move, which the server refuses with the form that it wants.
func (s *session) randomSecret(ctx context.Context) string {
	name, options := s.place.game()
	game, err := findGame(name)
	if err != nil {
		return ""
	}
	fresh, _, err := game.Start(options)
	if err != nil {
		return ""
	}
	return fresh.Suggest(ctx, rules.Easy, 0, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
}

// transmit follows the pending command with a ping. The server answers in order, so the pong says
// that the command's reply has come, and the state that shows it too.
func (s *session) transmit() {
	if s.conn == nil || s.pending == nil {
		return
	}
	_ = s.conn.SetWriteDeadline(time.Now().Add(ioTimeout))
	if s.conn.WriteJSON(s.pending) != nil || s.conn.WriteJSON(map[string]string{"type": "ping"}) != nil {
		s.hangUp()
	}
}

// hangUp ends the connection, so that the pending command is sent again on the next.
func (s *session) hangUp() {
	if s.conn != nil {
		_ = s.conn.Close()
		s.conn = nil
	}
}

func (s *session) handle(e event) error {
	switch {
	case e.err != nil:
		return e.err
	case e.message != nil:
		return decode(e.message, func(head struct{ Type string }) error { return s.receive(head.Type, e.message) })
	case e.opened != nil:
		if s.lost {
			s.say(tty.Good, s.T("terminal.back"))
		}
		s.conn, s.lost = e.opened, false
		s.transmit()
	case !s.lost:
		s.conn, s.lost = nil, true
		s.say(tty.Bad, s.T("terminal.lost"))
	}
	return nil
}

// receive needs no case for "ack", since the next state shows the move.
func (s *session) receive(kind string, message []byte) error {
	switch kind {
	case "refused":
		return decode(message, s.onRefused)
	case "pong":
		if s.conn != nil { // after hanging up, the command is still to be sent again
			s.pending = nil
		}
		return nil
	default:
		return s.place.receive(kind, message)
	}
}

func (s *session) onRefused(refusal refused) error {
	if refusal.Code == refusalUnavailable {
		s.hangUp() // the command may have been stored, so it is sent again under the same id
	}
	s.say(tty.Bad, refusal.Message)
	return nil
}

// showScreen also sets how the next move is typed. newTurn drops the rows of a move that was begun.
func (s *session) showScreen(screen tty.Screen, newTurn bool) {
	if newTurn {
		s.draft.lines = nil
	}
	s.draft.Entry = screen.Entry
	s.show(screen)
}

func decode[M any](text []byte, use func(M) error) error {
	var message M
	if err := json.Unmarshal(text, &message); err != nil {
		return fmt.Errorf("reading the server's message: %w", err)
	}
	return use(message)
}
