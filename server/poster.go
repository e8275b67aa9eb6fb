package server

import (
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

// posterPage takes a network's password in a form's body alone, and keeps it only to draw the reply.
func (s *server) posterPage(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return malformed(err)
	}
	v, status, fault := s.visit(r, rooms.Guest{}), http.StatusOK, ""
	wifi, err := web.ReadWiFi(r.PostForm)
	if err != nil {
		refusal := s.refusalOf(err)
		status, fault = statusOf(refusal), v.Refusal("", refusal)
	}
	writePage(w, r, status, web.PosterPage(v.Visit, wifi, fault))
	return nil
}
