package httpx

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

// RefusalTooLarge is the code for a request whose body is past its limit.
const RefusalTooLarge = "body-too-large"

// statuses holds the refusals that are not a plain 400.
var statuses = map[string]int{
	"no-guest":                http.StatusUnauthorized,
	identity.RefusalBadToken:  http.StatusUnauthorized,
	identity.RefusalRemoved:   http.StatusUnauthorized,
	identity.RefusalNoHostKey: http.StatusUnauthorized,
	"locked":                  http.StatusForbidden,
	"unknown-guest":           http.StatusNotFound,
	"cross-origin":            http.StatusForbidden,
	"no-route":                http.StatusNotFound,
	rooms.RefusalNoRoom:       http.StatusNotFound,
	quiz.RefusalNoQuiz:        http.StatusNotFound,
	"quiz-removed":            http.StatusForbidden,
	"quiz-locked":             http.StatusConflict,
	"quiz-full":               http.StatusConflict,
	"quiz-over":               http.StatusConflict,
	"too-many-quizzes":        http.StatusTooManyRequests,
	"quizzes-full":            http.StatusTooManyRequests,
	"no-tournament":           http.StatusNotFound,
	"no-evening":              http.StatusNotFound,
	"no-list":                 http.StatusNotFound,
	"no-match":                http.StatusNotFound,
	"wrong-method":            http.StatusMethodNotAllowed,
	rooms.RefusalRoomFull:     http.StatusConflict,
	rooms.RefusalSeatReserved: http.StatusConflict,
	"match-running":           http.StatusConflict,
	"tournament-few":          http.StatusConflict,
	"tournament-full":         http.StatusConflict,
	"tournament-late":         http.StatusConflict,
	"tournament-over":         http.StatusConflict,
	"tournament-not-called":   http.StatusConflict,
	rooms.RefusalRoomClosed:   http.StatusGone,
	RefusalTooLarge:           http.StatusRequestEntityTooLarge,
	"too-many-codes":          http.StatusTooManyRequests,
	"too-many-rooms":          http.StatusTooManyRequests,
	"room-damaged":            http.StatusInternalServerError,
	"engine-busy":             http.StatusServiceUnavailable,
	web.RefusalNoAnalysis:     http.StatusNotFound,
	"coach-busy":              http.StatusServiceUnavailable,
	"no-coach":                http.StatusNotFound,
	"unavailable":             http.StatusServiceUnavailable,
	"disk-full":               http.StatusServiceUnavailable,
	"no-quorum":               http.StatusServiceUnavailable,
	"read-only":               http.StatusServiceUnavailable,
	"room-newer":              http.StatusServiceUnavailable,
	"stopping":                http.StatusServiceUnavailable,
}

func statusOf(refusal *rules.Refusal) int {
	return cmp.Or(statuses[refusal.Code], http.StatusBadRequest)
}

// Errors turns errors into what a client may be told. It logs those that are the server's own faults.
type Errors struct {
	Site *site.Site
	Log  *slog.Logger
}

// Write answers with an error: as a page to a browser that is navigating, and otherwise as JSON.
func (e Errors) Write(w http.ResponseWriter, r *http.Request, from *identity.Client, err error) {
	lang := site.Language(r)
	inGame, _ := errors.AsType[gameError](err)
	refusal, message := e.Explain(lang, strings.ToLower(inGame.game), err)
	status := statusOf(refusal)
	if exceeded, ok := errors.AsType[limit.Error](err); ok {
		status = http.StatusTooManyRequests
		setRetryAfter(w, exceeded.RetryAfter)
	}
	suggestRetry(w, status)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.HasPrefix(r.URL.Path, "/api/") || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		body := errorBody(refusal.Code, message)
		if inRound, ok := errors.AsType[*quiz.RoundError](err); ok {
			body["round"] = inRound.Round
		}
		_ = JSON(w, status, body)
		return
	}
	v := e.Site.Visit(r, from.Guest)
	v.Path = "/"
	_ = Page(w, r, status, e.errorPage(v, refusal.Code, message))
}

func errorBody(code, message string) Object {
	if code == identity.RefusalRemoved {
		// Programs go by bad-token to learn that they need a new guest.
		return Object{"code": identity.RefusalBadToken, "reason": code, "message": message}
	}
	return Object{"code": code, "message": message}
}

func (e Errors) errorPage(v web.Visit, code, message string) templ.Component {
	switch {
	case code == identity.RefusalNoHostKey:
		return web.ProblemPage(v, v.T("host.no-key"))
	case code != identity.RefusalRemoved:
		return web.ProblemPage(v, message)
	case e.Site.Hub.House().Locked:
		return web.RemovedPage(v, "")
	default:
		return web.RemovedPage(v, "/?"+identity.StartAgain)
	}
}

// ForForm returns the status of a form that is shown again, and the message for err, which may be nil.
func (e Errors) ForForm(lang *i18n.Lang, game string, err error) (status int, message string) {
	if err == nil {
		return http.StatusOK, ""
	}
	refusal, message := e.Explain(lang, game, err)
	return statusOf(refusal), message
}

// Explain returns the refusal for an error, and its message. game, unless empty, may have its own wording.
func (e Errors) Explain(lang *i18n.Lang, game string, err error) (*rules.Refusal, string) {
	if exceeded, ok := errors.AsType[limit.Error](err); ok {
		return exceeded.Refusal, lang.T("limits."+exceeded.Code, exceeded.Args...)
	}
	if inRound, ok := errors.AsType[*quiz.RoundError](err); ok {
		return inRound.Refusal, lang.T("refusal.in-round", "round", inRound.Round, "cause", lang.Refusal(inRound.Game, inRound.Refusal))
	}
	refusal := e.refusalOf(err)
	return refusal, lang.Refusal(game, refusal)
}

func (e Errors) refusalOf(err error) *rules.Refusal {
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return refusal
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return rules.Refuse(RefusalTooLarge, "limit", int(tooLarge.Limit))
	}
	if outage := StoreOutage(err); outage != nil {
		return outage // the hub logs it once, and not for each request
	}
	if !errors.Is(err, context.Canceled) {
		e.Log.Error("cannot serve a guest", "error", err)
	}
	return rules.Refuse("unavailable")
}

// StoreOutage returns the refusal for a store that has said why it takes no writes, and otherwise nil.
func StoreOutage(err error) *rules.Refusal {
	switch {
	case errors.Is(err, rooms.ErrDiskFull):
		return rules.Refuse("disk-full")
	case errors.Is(err, rooms.ErrReadOnly):
		return rules.Refuse("read-only")
	case errors.Is(err, rooms.ErrNoQuorum):
		return rules.Refuse("no-quorum")
	default:
		return nil
	}
}

// InGame marks an error as coming from a game, so that [Errors.Write] uses that game's wording.
func InGame(game string, err error) error { return gameError{game, err} }

type gameError struct {
	game string
	error
}

func (e gameError) Unwrap() error { return e.error }

// suggestRetry adds Retry-After to a 429 whose end is not known.
func suggestRetry(w http.ResponseWriter, status int) {
	if status == http.StatusTooManyRequests && w.Header().Get("Retry-After") == "" {
		setRetryAfter(w, time.Minute)
	}
}

func setRetryAfter(w http.ResponseWriter, wait time.Duration) {
	w.Header().Set("Retry-After", strconv.Itoa(int((wait+time.Second-1)/time.Second)))
}
