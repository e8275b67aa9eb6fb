package server

import (
	"cmp"
	"net/http"

	"github.com/parlour/parlour/rules"
)

func (*server) health(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, object{"ok": true})
	return nil
}

func (s *server) readiness(w http.ResponseWriter, r *http.Request) error {
	if err := s.ready(); err != nil {
		return err
	}
	return s.health(w, r)
}

// ready returns the reason why guests should not be sent here, if there is one.
func (s *server) ready() error {
	if _, stopping := s.sockets.Census(); stopping {
		return rules.Refuse("stopping")
	}
	if err := s.hub.Ready(); err != nil {
		// The hub has logged the cause, which every probe would repeat.
		return cmp.Or(namedOutage(err), rules.Refuse("unavailable"))
	}
	return nil
}
