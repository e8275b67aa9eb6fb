package terminal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/tty"
)

// Visit is a room or a quiz to join, and as whom.
type Visit struct {
	Room  Address
	Watch bool
	// Name is made up by the server if it is empty.
	Name string
	// ConfigDir is the user's folder for settings, under which tokens are kept.
	ConfigDir string
}

// refusalsToPlay are those that leave a guest free to watch.
var refusalsToPlay = []string{rooms.RefusalRoomFull, "quiz-full", "quiz-locked", "quiz-over", "quiz-removed"}

// Join plays or watches in a room or a quiz, until the person leaves, the input or ctx ends, or the
// place is closed. It outlasts any loss of the connection, and follows the players to their next room or quiz.
func Join(ctx context.Context, config Config, visit Visit) error {
	server := &client{Address: visit.Room, lang: config.language()}
	if err := server.enter(ctx, config, visit); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	c, err := openConsole(config)
	if err != nil {
		return err
	}
	defer c.close()
	s := &session{console: c}
	err = s.follow(ctx, server)
	return errors.Join(unlessLeft(err), s.failed)
}

func (c *client) enter(ctx context.Context, config Config, visit Visit) error {
	err := c.signIn(ctx, visit, func(text string) { fmt.Fprintln(config.Err, tty.Plain.Line(text).Render(false)) })
	if err != nil || visit.Watch {
		return err
	}
	err = c.call(ctx, c.url()+"/join", struct{}{}, &struct{}{})
	if slices.Contains(refusalsToPlay, rules.CodeOf(err)) {
		return fmt.Errorf("%w %s", err, c.lang.T("terminal.add-watch"))
	}
	return err
}

// follow plays or watches in a room or a quiz, and in each that play moves on to.
func (s *session) follow(ctx context.Context, server *client) error {
	for {
		current, movedOn := place(&roomPlace{session: s, lastChat: map[bool]int{}}), "terminal.next-room"
		if server.isQuiz {
			current, movedOn = &quizPlace{session: s}, "terminal.next-quiz"
		}
		if err := s.run(ctx, server, current); err != nil || s.failed != nil || !codeForm.MatchString(current.next()) {
			return err
		}
		server.code = current.next()
		s.say(tty.Strong, s.T(movedOn, "link", server.link()))
	}
}
