package pages

import (
	"net/http"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/web"
)

// Analysis is the analysis board, and each change to it.
func (h *Handlers) Analysis(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	engine := func(game *rules.Game, match rules.Match, effort int) (rules.Evaluation, error) {
		return h.Hub.Analyse(r.Context(), from.Guest.ID, game, match, effort)
	}
	page, err := web.AnalysisPage(h.Site.Visit(r, from.Guest), game, r.URL.Query(), engine)
	if err != nil {
		return httpx.InGame(game.Name(), err)
	}
	return httpx.Page(w, r, http.StatusOK, page)
}

// DownloadAnalysis sends an analysis in its game's own format.
func (h *Handlers) DownloadAnalysis(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	file, err := web.ExportAnalysis(game, r.URL.Query())
	if err != nil {
		return httpx.InGame(game.Name(), err)
	}
	return download(w, game.Name()+"-analysis", file)
}

// Position is the form in which a position is set up, and leads on from it.
func (h *Handlers) Position(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	v, form := h.Site.Visit(r, from.Guest), r.URL.Query()
	next, err := web.ReadPosition(game, form)
	switch {
	case rules.CodeOf(err) == web.RefusalNoAnalysis:
		return err
	case next != "":
		return httpx.Redirect(w, r, next)
	}
	status, message := h.Errors.ForForm(v.Lang, game.Name(), err)
	return httpx.Page(w, r, status, web.PositionPage(v, game, form, message))
}
