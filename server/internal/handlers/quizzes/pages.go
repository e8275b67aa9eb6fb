package quizzes

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// OpenMix opens the default mix, in its leader's language and with them playing.
func (h *Handlers) OpenMix(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	code, err := h.open(r, from.Guest.ID, h.readForm(r, nil))
	if err != nil {
		return err
	}
	return httpx.Redirect(w, r, web.QuizPath(code))
}

// PlanPage has the form that plans a quiz, with the query's rounds in it, or else the default mix.
func (h *Handlers) PlanPage(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	values := r.URL.Query()
	if !values.Has("game") {
		values = nil
	}
	return h.showForm(w, r, from, h.readForm(r, values), nil)
}

// SubmitPlan opens the quiz. It shows the form again if that is refused, or only changes its rounds.
func (h *Handlers) SubmitPlan(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	form := h.readForm(r, r.PostForm)
	if form.Edited() {
		return h.showForm(w, r, from, form, nil)
	}
	code, err := h.open(r, from.Guest.ID, form)
	if err != nil {
		return h.showForm(w, r, from, form, err)
	}
	return httpx.Redirect(w, r, web.QuizPath(code))
}

func (h *Handlers) readForm(r *http.Request, values url.Values) *web.QuizForm {
	return web.ReadQuizForm(site.Language(r), h.Hub.Games(), h.Hub.House().Secrets, values)
}

func (h *Handlers) showForm(w http.ResponseWriter, r *http.Request, from *identity.Client, form *web.QuizForm, refused error) error {
	v, round := h.Site.Visit(r, from.Guest), 0
	if inRound, ok := errors.AsType[*quiz.RoundError](refused); ok {
		round = inRound.Round
	}
	status, fault := h.Errors.ForForm(v.Lang, "", refused)
	return httpx.Page(w, r, status, web.QuizPlanPage(v, form, fault, round))
}

// open creates one quiz from a form, even if that is sent twice.
func (h *Handlers) open(r *http.Request, leader string, form *web.QuizForm) (code string, err error) {
	plan, err := form.Plan()
	if err != nil {
		return "", err
	}
	return h.once.Do(r, leader, func(ctx context.Context) (string, error) {
		code, err := h.Hub.Quizzes().Create(ctx, leader, plan)
		if err == nil && form.LeaderPlays() {
			err = h.Hub.Quizzes().Join(ctx, code, leader)
		}
		return code, err
	})
}

// Page is a quiz's page, for its leader, a player or a watcher.
func (h *Handlers) Page(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	view, err := h.Hub.Quizzes().Look(r.Context(), r.PathValue("code"), from.Guest.ID)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.QuizPage(h.Site.Visit(r, from.Guest), view))
}

// QR is the QR code of a quiz's link.
func (h *Handlers) QR(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	view, err := h.Hub.Quizzes().Look(r.Context(), r.PathValue("code"), "")
	if err != nil {
		return err
	}
	return httpx.QR(w, h.Site.Origin(r)+web.QuizPath(view.Code))
}

// SubmitJoin makes the guest a player. It leads to the quiz even if that has no place for them, since its page says so.
func (h *Handlers) SubmitJoin(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	code := r.PathValue("code")
	err := h.Hub.Quizzes().Join(r.Context(), code, from.Guest.ID)
	if err != nil && !slices.Contains([]string{"quiz-over", "quiz-locked", "quiz-removed"}, rules.CodeOf(err)) {
		return err
	}
	return httpx.Redirect(w, r, web.QuizPath(url.PathEscape(code)))
}
