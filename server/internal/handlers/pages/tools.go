package pages

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/web"
)

// Tool returns the page of a game's tool, such as the reader of PDN files.
func (h *Handlers) Tool(tool web.Tool) httpx.Handler {
	return func(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
		return httpx.Page(w, r, http.StatusOK, tool.Page(h.Site.Visit(r, from.Guest), url.Values{}, nil, ""))
	}
}

// SubmitTool returns the handler for a tool's upload. It stores nothing, so it needs no guest.
func (h *Handlers) SubmitTool(tool web.Tool) httpx.Handler {
	return func(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
		v, form := h.Site.Visit(r, from.Guest), r.URL.Query()
		var findings templ.Component
		text, err := httpx.ReadUpload(r, tool.Limit, form)
		if err == nil {
			findings, err = tool.Read(v.Lang, text, form)
		}
		switch {
		case form.Has("part") && err != nil:
			return httpx.InGame(tool.Game, err)
		case form.Has("part"):
			return httpx.Page(w, r, http.StatusOK, findings)
		case err != nil:
			status, message := h.Errors.ForForm(v.Lang, tool.Game, err)
			return httpx.Page(w, r, status, tool.Page(v, form, nil, message))
		default:
			return httpx.Page(w, r, http.StatusOK, tool.Page(v, form, findings, ""))
		}
	}
}

// ReadSecret has the rules read the form's "move" as the first of a match, and answers with its canonical
// text. An editor lays a pasted secret out from that. Nothing is kept.
func (h *Handlers) ReadSecret(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	match, _, err := game.Start(nil)
	if err != nil {
		return err
	}
	_, played, err := match.Play(0, r.PostForm.Get("move"))
	if err != nil {
		return httpx.InGame(game.Name(), err)
	}
	return httpx.JSON(w, http.StatusOK, httpx.Object{"move": played.Move})
}
