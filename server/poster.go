package server

import (
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// posterPage takes a network's password in a form's body alone, and keeps it only to draw the reply.
func (s *server) posterPage(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return wire.Malformed(err)
	}
	v := s.visit(r, rooms.Guest{})
	wifi, err := web.ReadWiFi(r.PostForm)
	status, fault := s.formFault(v, "", err)
	writePage(w, r, status, web.PosterPage(v.Visit, wifi, fault))
	return nil
}
