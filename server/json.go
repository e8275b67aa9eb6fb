package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/parlour/parlour/server/internal/wire"
)

// object is a JSON object that has no type of its own.
type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, message any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(message) // only the connection can fail
}

// readJSON takes an empty body for an empty object.
func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return wire.Malformed(err)
	}
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); len(body) == 0 {
		return nil
	}
	return wire.Decode(body, into)
}
