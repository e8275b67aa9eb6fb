package feed

import (
	"context"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// quizFeed connects one socket to a quiz.
type quizFeed struct {
	base
	watch  *rooms.QuizWatch
	reader render.QuizReader
}

// Quiz opens a socket to quiz {code}.
func (s *Service) Quiz(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	if err := checkReader(r, from); err != nil {
		return err
	}
	query := r.URL.Query()
	return s.accept(w, r, from, func(wake func()) (socket.Feed, error) {
		watch, err := s.Hub.Quizzes().Watch(r.Context(), r.PathValue("code"), from.Guest.ID, wake)
		if err != nil {
			return nil, err
		}
		f := &quizFeed{
			base:  base{service: s, tab: s.Presence.OpenQuiz(from.Guest.ID, watch.Code(), wake), lang: site.Language(r), sentCall: &web.Call{}},
			watch: watch, reader: render.QuizReader{Shared: s.quizzes.Acquire(watch.Code()), Progress: query.Has("progress")},
		}
		if query.Get("format") == "html" {
			f.reader.Lang = f.lang
		}
		if f.isPage() && from.Guest.ID != "" {
			f.agenda = s.Presence.Agenda(f.tab, false)
		}
		return f, nil
	})
}

func (f *quizFeed) isPage() bool { return f.reader.Lang != nil }

func (f *quizFeed) Receive(message []byte, isText bool, from *socket.Socket) ([][]byte, error) {
	command, err := decodeCommand[quiz.Command](message, isText)
	switch {
	case from.OverBudget():
		return [][]byte{f.reply(command.ID, "", errTooManyCommands, f.game)}, nil
	case command.Kind == "ping":
		return [][]byte{wire.Pong}, nil
	}
	var answer string
	if err == nil {
		answer, err = f.timed(func() (string, error) { return f.watch.Do(context.Background(), command) })
	}
	reply := f.reply(command.ID, answer, err, f.game)
	updates, err := f.Updates()
	return withReply(updates, reply, f.isPage()), err
}

// game returns the game whose wording a refusal takes.
func (f *quizFeed) game() (name string) {
	_ = rooms.Contain(func() error { name = f.watch.View().Current.Game; return nil }) // a panic leaves the plain wording
	return name
}

func (f *quizFeed) Updates() (messages [][]byte, err error) {
	if err := f.watch.Dismissed(); err != nil {
		return nil, err
	}
	if f.tab.Dismissed() {
		return nil, errSignedOut
	}
	err = rooms.Contain(func() (err error) {
		view := f.watch.View()
		f.service.Presence.QuizChanged(f.tab, view.Joined && view.Round > 0 && view.Phase != quiz.Finished)
		messages, err = f.reader.Updates(view)
		return err
	})
	if err != nil {
		f.service.Log.Error("cannot draw a quiz", "quiz", f.watch.Code(), "error", err)
		return nil, err
	}
	if f.refreshAgenda() {
		messages = append(messages, f.callUpdate(f.agenda.Call)...)
	}
	return messages, nil
}

func (f *quizFeed) Close() {
	f.leave()
	f.service.quizzes.Release(f.watch.Code())
	f.watch.Close()
}
