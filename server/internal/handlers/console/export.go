package console

import (
	"errors"
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// Results sends every result as CSV.
func (h *Handlers) Results(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	results, err := h.Hub.Results(r.Context())
	if err != nil {
		return err
	}
	names := map[string]string{}
	for _, result := range results {
		for _, id := range result.Players {
			if _, known := names[id]; !known {
				guest, err := h.Hub.Guest(r.Context(), id)
				if err != nil && !errors.Is(err, rooms.ErrNotFound) {
					return err
				}
				names[id] = guest.Name
			}
		}
	}
	return sendCSV(w, "results", web.ResultsCSV(site.Language(r), results, names, separatorIn(r)))
}

func separatorIn(r *http.Request) rune {
	if r.URL.Query().Get("separator") == "semicolon" {
		return ';'
	}
	return ','
}

func sendCSV(w http.ResponseWriter, name string, file []byte) error {
	w.Header().Set("Content-Disposition", `attachment; filename="parlour-`+name+`.csv"`)
	return httpx.File(w, "text/csv; charset=utf-8", file)
}
