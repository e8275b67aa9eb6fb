package bigscreen

import (
	"context"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/web"
)

// Listener has the screens drawn as soon as a quiz's phase or players change. Progress waits for their timer.
func (h *Handlers) Listener() rooms.Listener {
	return rooms.Listener{QuizChanged: func(_, _ quiz.Summary) { h.Feeds.Screens.Changed() }}
}

// QuizTV is the big screen for one quiz, listed or not, and for those that its players go on to.
func (h *Handlers) QuizTV(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	view, err := h.Hub.Quizzes().Look(r.Context(), r.PathValue("code"), "")
	if err != nil {
		return err
	}
	tv, err := h.followQuiz(view.Code)(r.Context())
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.TVPage(h.Site.Visit(r, rooms.Guest{}), tv))
}

// QuizTVSocket keeps that page current.
func (h *Handlers) QuizTVSocket(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	view, err := h.Hub.Quizzes().Look(r.Context(), r.PathValue("code"), "")
	if err != nil {
		return err
	}
	return h.openScreen(w, r, from, "quiz-tv "+view.Code, h.followQuiz(view.Code))
}

// followQuiz returns what reads one quiz's screen. That is the ordinary one while the quiz cannot be had.
func (h *Handlers) followQuiz(code string) func(context.Context) (web.TV, error) {
	var reached atomic.Value // so that the quizzes before it may leave memory
	reached.Store(code)
	return func(ctx context.Context) (web.TV, error) {
		view, found := lookOnwards(reached.Load().(string), h.quizLooker(ctx))
		if !found {
			return h.readTV(ctx)
		}
		reached.Store(view.Code)
		return quizTV(view, h.Hub.House().Removed), nil
	}
}

func (h *Handlers) quizLooker(ctx context.Context) lookAtQuiz {
	return func(code string) (quiz.View, bool) {
		// All screens share the selector, so one that disconnects must not make a quiz seem gone.
		view, err := h.Hub.Quizzes().Look(context.WithoutCancel(ctx), code, "")
		return view, err == nil
	}
}

// quizTV leaves out the guests whom the host has removed. A quiz does so itself only until it has finished.
func quizTV(view quiz.View, removed []string) web.TV {
	if len(removed) == 0 {
		return web.TV{Quiz: &view}
	}
	out := func(person quiz.Person) bool { return slices.Contains(removed, person.Guest) }
	view.Overview = new(*view.Overview)
	view.Standings = without(view.Standings, func(line quiz.Standing) bool { return out(line.Person) })
	if out(view.Setter) {
		view.Setter = quiz.Person{}
	}
	if view.Reveal != nil {
		view.Reveal = new(*view.Reveal)
		view.Reveal.Attempts = without(view.Reveal.Attempts, func(attempt quiz.Attempt) bool { return out(attempt.Person) })
	}
	if view.Race != nil {
		lanes := without(view.Race.Lanes, func(lane quiz.Lane) bool { return out(lane.Person) })
		view.Race = &quiz.Race{Lanes: lanes, Finished: len(without(lanes, func(lane quiz.Lane) bool { return !lane.Finished }))}
	}
	return web.TV{Quiz: &view}
}
