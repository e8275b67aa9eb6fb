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
	return writeQR(w, s.origin(r)+web.RoomPath(snapshot.View(rules.Spectator).Code))
}

func (s *server) addressQR(w http.ResponseWriter, r *http.Request) error {
	if s.subPath() != "" {
		// A proxy may know the sub-path only with its slash.
		return writeQR(w, s.origin(r)+"/")
	}
	return writeQR(w, s.origin(r))
}

func writeQR(w http.ResponseWriter, link string) error {
	svg, err := web.QR(link)
	if err != nil {
		return fmt.Errorf("drawing a QR code: %w", err)
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(svg)
	return nil
}
