package server

import (
	"fmt"
	"net/http"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

func (s *server) roomQR(w http.ResponseWriter, r *http.Request) error {
	snapshot, err := s.hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	svg, err := web.QR(s.origin(r) + web.RoomPath(snapshot.View(rules.Spectator).Code))
	if err != nil {
		return fmt.Errorf("drawing a QR code: %w", err)
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(svg)
	return nil
}
