package server

import (
	"errors"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

func (s *server) exportResults(w http.ResponseWriter, r *http.Request) error {
	results, err := s.hub.Results(r.Context())
	if err != nil {
		return err
	}
	names := map[string]string{}
	for _, result := range results {
		for _, id := range result.Players {
			if _, known := names[id]; !known {
				guest, err := s.hub.Guest(r.Context(), id)
				if err != nil && !errors.Is(err, rooms.ErrNotFound) {
					return err
				}
				names[id] = guest.Name
			}
		}
	}
	separator := ','
	if r.URL.Query().Get("separator") == "semicolon" {
		separator = ';'
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="parlour-results.csv"`)
	_, _ = w.Write(web.ResultsCSV(languageOf(r), results, names, separator))
	return nil
}
