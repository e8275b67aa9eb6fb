package pages

import (
	"context"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// coachWait is how long a page waits for its review. After that it shows progress, and asks again.
const coachWait = time.Second

// Match steps through a finished match, with the coach's remarks if the query asks for them.
func (h *Handlers) Match(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	match, err := httpx.MatchInPath(r, h.Hub)
	if err != nil {
		return err
	}
	if match.Outcome == nil {
		return httpx.Redirect(w, r, web.RoomPath(match.Code))
	}
	v, query := h.Site.Visit(r, from.Guest), r.URL.Query()
	if !query.Has("coach") {
		return writeReplay(w, r, v, match, len(match.Moves))
	}
	plies, whole := positionIn(query, len(match.Moves))
	wait := coachWait
	if !whole {
		wait = 0 // a step through the match must not lag
	}
	ctx, cancel := context.WithTimeout(r.Context(), wait)
	defer cancel()
	review, err := h.Hub.AskCoach(ctx, from.Guest.ID, match)
	if err != nil {
		return err
	}
	page, err := web.CoachedReplayPage(v, match, review, plies, whole)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, page)
}

// Replay steps through a match that was played elsewhere, and is given in the query.
func (h *Handlers) Replay(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	v := h.Site.Visit(r, from.Guest)
	match, err := web.ReadReplay(v.Lang, game, r.URL.Query())
	if err != nil {
		return httpx.InGame(game.Name(), err)
	}
	return writeReplay(w, r, v, match, 0)
}

// positionIn reads which position a query asks for, and whether it wants the whole page.
func positionIn(query url.Values, byDefault int) (plies int, whole bool) {
	plies, err := strconv.Atoi(query.Get("ply"))
	if err != nil {
		plies = byDefault
	}
	return plies, !query.Has("part")
}

// writeReplay shows the position after the given number of moves, unless the query names another.
func writeReplay(w http.ResponseWriter, r *http.Request, v web.Visit, match rooms.Transcript, plies int) error {
	plies, whole := positionIn(r.URL.Query(), plies)
	page, err := web.ReplayPage(v, match, nil, plies, whole)
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, page)
}

// Download sends a match in its game's own format, or else as JSON.
func (h *Handlers) Download(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	match, err := httpx.MatchInPath(r, h.Hub)
	if err != nil {
		return err
	}
	file, err := web.Export(site.Language(r), match)
	if err != nil {
		return fmt.Errorf("exporting a match of room %s: %w", match.Code, err)
	}
	if file == nil {
		record, err := httpx.RecordOf(r, h.Hub, match)
		if err != nil {
			return err
		}
		file = &web.File{Extension: "json", MediaType: "application/json", Text: append(wire.Encode(record), '\n')}
	}
	return download(w, fmt.Sprintf("%s-%s-%d", match.Settings.Game, match.Code, match.Match), file)
}

// download takes a name that holds nothing that a guest wrote.
func download(w http.ResponseWriter, name string, file *web.File) error {
	name += "." + file.Extension
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return httpx.File(w, file.MediaType, file.Text)
}
