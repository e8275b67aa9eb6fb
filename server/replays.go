package server

import (
	"fmt"
	"mime"
	"net/http"
	"strconv"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// transcript returns the match that a path names, whether or not it has finished.
func (s *server) transcript(r *http.Request) (rooms.Transcript, error) {
	snapshot, err := s.hub.Look(r.Context(), r.PathValue("code"))
	if err != nil {
		return rooms.Transcript{}, err
	}
	number, _ := strconv.Atoi(r.PathValue("n"))
	return snapshot.Transcript(number)
}

func (s *server) showMatch(w http.ResponseWriter, r *http.Request) error {
	match, err := s.transcript(r)
	if err != nil {
		return err
	}
	if match.Outcome == nil {
		return rules.Refuse("match-running")
	}
	writeJSON(w, http.StatusOK, wire.RecordOf(match))
	return nil
}

func (s *server) matchPage(w http.ResponseWriter, r *http.Request, v visit) error {
	match, err := s.transcript(r)
	if err != nil {
		return err
	}
	if match.Outcome == nil {
		goTo(w, r, web.RoomPath(match.Code))
		return nil
	}
	var remarks []rules.Remark
	if r.URL.Query().Has("coach") {
		if remarks, err = s.hub.Review(r.Context(), match); err != nil {
			return err
		}
		remarks = append([]rules.Remark{}, remarks...) // nil would mean not asked for
	}
	return writeReplay(w, r, v, match, remarks, len(match.Moves))
}

// replayPage steps through a match that was played elsewhere, and is all in the address.
func (s *server) replayPage(w http.ResponseWriter, r *http.Request, v visit) error {
	game, err := s.gameInPath(r)
	if err != nil {
		return err
	}
	match, err := web.ReadReplay(v.Lang, game, r.URL.Query())
	if err != nil {
		return gameError{game.Name(), err}
	}
	return writeReplay(w, r, v, match, nil, 0)
}

// writeReplay shows the position after the given number of moves, unless the query names another.
func writeReplay(w http.ResponseWriter, r *http.Request, v visit, match rooms.Transcript, remarks []rules.Remark, plies int) error {
	query := r.URL.Query()
	if asked, err := strconv.Atoi(query.Get("ply")); err == nil {
		plies = asked
	}
	page, err := web.ReplayPage(v.Visit, match, remarks, plies, !query.Has("part"))
	if err == nil {
		writePage(w, r, http.StatusOK, page)
	}
	return err
}

func (s *server) downloadMatch(w http.ResponseWriter, r *http.Request) error {
	match, err := s.transcript(r)
	if err != nil {
		return err
	}
	file, err := web.Export(languageOf(r), match)
	if err != nil {
		return fmt.Errorf("exporting a match of room %s: %w", match.Code, err)
	}
	if file == nil {
		file = &web.File{Extension: "json", MediaType: "application/json", Text: append(wire.Encode(wire.RecordOf(match)), '\n')}
	}
	// The name holds nothing that a guest wrote.
	name := fmt.Sprintf("%s-%s-%d.%s", match.Settings.Game, match.Code, match.Match, file.Extension)
	w.Header().Set("Content-Type", file.MediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = w.Write(file.Text)
	return nil
}
