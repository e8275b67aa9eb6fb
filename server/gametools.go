package server

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/web"
)

func toolPage(tool web.Tool) pageHandler {
	return func(w http.ResponseWriter, r *http.Request, v visit) error {
		writePage(w, r, http.StatusOK, tool.Page(v.Visit, url.Values{}, nil, ""))
		return nil
	}
}

// submitTool keeps nothing, so it needs no guest.
func (s *server) submitTool(tool web.Tool) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		v, form := s.passingVisit(r), r.URL.Query()
		var findings templ.Component
		text, err := readUpload(r, tool.Limit, form)
		if err == nil {
			findings, err = tool.Read(v.Lang, text, form)
		}
		switch {
		case form.Has("part") && err != nil:
			return gameError{tool.Game, err}
		case form.Has("part"):
			writePage(w, r, http.StatusOK, findings)
		case err != nil:
			status, fault := s.formFault(v, tool.Game, err)
			writePage(w, r, status, tool.Page(v.Visit, form, nil, fault))
		default:
			writePage(w, r, http.StatusOK, tool.Page(v.Visit, form, findings, ""))
		}
		return nil
	}
}
