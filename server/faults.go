package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

// handler is a route that leaves its failure to be explained in one place.
type handler func(http.ResponseWriter, *http.Request) error

// statuses holds the refusals that are not a plain 400.
var statuses = map[string]int{
	"no-guest":              http.StatusUnauthorized,
	"bad-token":             http.StatusUnauthorized,
	"no-host-key":           http.StatusUnauthorized,
	"locked":                http.StatusForbidden,
	"unknown-guest":         http.StatusNotFound,
	"cross-origin":          http.StatusForbidden,
	"no-route":              http.StatusNotFound,
	"no-room":               http.StatusNotFound,
	"no-tournament":         http.StatusNotFound,
	"no-match":              http.StatusNotFound,
	"wrong-method":          http.StatusMethodNotAllowed,
	"room-full":             http.StatusConflict,
	"match-running":         http.StatusConflict,
	"tournament-few":        http.StatusConflict,
	"tournament-full":       http.StatusConflict,
	"tournament-late":       http.StatusConflict,
	"tournament-over":       http.StatusConflict,
	"tournament-not-called": http.StatusConflict,
	"room-closed":           http.StatusGone,
	"body-too-large":        http.StatusRequestEntityTooLarge,
	"too-many-codes":        http.StatusTooManyRequests,
	"too-many-rooms":        http.StatusTooManyRequests,
	"room-damaged":          http.StatusInternalServerError,
	"coach-busy":            http.StatusServiceUnavailable,
	"no-coach":              http.StatusNotFound,
	"unavailable":           http.StatusServiceUnavailable,
	"disk-full":             http.StatusServiceUnavailable,
	"no-quorum":             http.StatusServiceUnavailable,
	"read-only":             http.StatusServiceUnavailable,
	"room-newer":            http.StatusServiceUnavailable,
	"stopping":              http.StatusServiceUnavailable,
}

func statusOf(refusal *rules.Refusal) int {
	return cmp.Or(statuses[refusal.Code], http.StatusBadRequest)
}

// refusalOf returns what a guest may be told of an error. The server's own faults go to the log.
func (s *server) refusalOf(err error) *rules.Refusal {
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return refusal
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return rules.Refuse("body-too-large", "limit", int(tooLarge.Limit))
	}
	if outage := namedOutage(err); outage != nil {
		return outage // which the hub logs once, and not for each guest whom it fails
	}
	if !errors.Is(err, context.Canceled) {
		s.log.Error("cannot serve a guest", "error", err)
	}
	return rules.Refuse("unavailable")
}

// namedOutage returns nil unless a store has said why it takes no writes.
func namedOutage(err error) *rules.Refusal {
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

func isRefusal(err error, code string) bool {
	refusal, ok := errors.AsType[*rules.Refusal](err)
	return ok && refusal.Code == code
}

// gameError marks an error as coming from one game, whose own words then explain it.
type gameError struct {
	game string
	error
}

func (e gameError) Unwrap() error { return e.error }

func (s *server) handle(route handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := contain(func() error { return route(w, r) }); err != nil {
			s.explain(w, r, err)
		}
	})
}

// wordsFor translates the refusal that err has given.
func wordsFor(lang *i18n.Lang, game string, refusal *rules.Refusal, err error) string {
	if over, ok := errors.AsType[excess](err); ok {
		return over.words(lang)
	}
	return lang.Refusal(game, refusal)
}

// suggestRetry gives a wait to a 429 whose end no clock can tell.
func suggestRetry(w http.ResponseWriter, status int) {
	if status == http.StatusTooManyRequests && w.Header().Get("Retry-After") == "" {
		setRetryAfter(w, time.Minute)
	}
}

// explain answers with an error: as a page to a browser that is navigating, and otherwise as JSON.
func (s *server) explain(w http.ResponseWriter, r *http.Request, err error) {
	refusal := s.refusalOf(err)
	from, _ := errors.AsType[gameError](err)
	message, status := wordsFor(languageOf(r), strings.ToLower(from.game), refusal, err), statusOf(refusal)
	if over, ok := errors.AsType[excess](err); ok {
		status = http.StatusTooManyRequests
		setRetryAfter(w, over.wait)
	}
	suggestRetry(w, status)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.HasPrefix(r.URL.Path, "/api/") || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		writeJSON(w, status, map[string]string{"code": refusal.Code, "message": message})
		return
	}
	if refusal.Code == "no-host-key" {
		message = languageOf(r).T("host.no-key")
	}
	v := s.passingVisit(r)
	v.Path = "/"
	writePage(w, r, status, web.ProblemPage(v.Visit, message))
}
