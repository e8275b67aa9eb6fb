package server

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

type pageHandler func(http.ResponseWriter, *http.Request, visit) error

// page makes a guest of whoever comes for the first time. A form needs one already: if it made
// one, a browser that keeps no cookie would take a seat that it could never use.
func (s *server) page(route pageHandler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if r.Method == http.MethodPost {
			guest, err := s.requireGuest(r)
			if err != nil {
				return err
			}
			if err := r.ParseForm(); err != nil {
				return wire.Malformed(err)
			}
			return route(w, r, s.visit(r, guest))
		}
		guest, err := s.identify(r)
		token := cookie(r, tokenCookie)
		if err == nil && guest.ID == "" {
			guest, token, err = s.newGuest(r, web.FriendlyName(languageOf(r)), s.hub.Welcome)
		}
		if err != nil {
			return err
		}
		if token != "" {
			s.setCookie(w, r, tokenCookie, token)
		}
		return route(w, r, s.visit(r, guest))
	})
}

func writePage(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	suggestRetry(w, status)
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}

func goTo(w http.ResponseWriter, r *http.Request, page string) {
	http.Redirect(w, r, page, http.StatusSeeOther)
}

// formFault returns the status of a form that is shown again, and the words for its error, if any.
func (s *server) formFault(v visit, game string, err error) (status int, fault string) {
	if err == nil {
		return http.StatusOK, ""
	}
	refusal := s.refusalOf(err)
	return statusOf(refusal), v.Refusal(game, refusal)
}

// gameInPath takes a game that the server lacks for a wrong address.
func (s *server) gameInPath(r *http.Request) (*rules.Game, error) {
	game, err := s.hub.Games().Find(r.PathValue("game"))
	if err != nil {
		return nil, rules.Refuse("no-route")
	}
	return game, nil
}
