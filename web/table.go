package web

import (
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// RoomFrame draws the live part of a room's page, with an earlier board if past is not nil.
func RoomFrame(lang *i18n.Lang, view rooms.View, past *rooms.Past) (*Frame, error) {
	return newFrame(newTable(lang, view, past).draw())
}

// table is a view of a room with the words to tell it in.
type table struct {
	*i18n.Lang
	room   rooms.View
	game   string
	design *boards.Board
	// scene, board and moves are of the position shown, which need not be the room's latest.
	scene boards.Scene
	board any
	moves []rooms.Move
	// link is the room's address. It depends on how the reader came, so only a whole page has it.
	link string
	// replay marks the page of a match that is no longer being played.
	replay bool
	// resumable marks a replay's position in which the rules allow a move, even if none was made.
	resumable bool
	// remarks is the coach's, by move, and not nil once they have been asked for.
	remarks []rules.Remark
}

func newTable(lang *i18n.Lang, view rooms.View, past *rooms.Past) *table {
	game := view.Settings.Game
	t := &table{Lang: lang, room: view, game: game, design: designOf(game), board: view.Board, moves: view.Recent}
	t.scene = boards.Scene{
		Lang: lang, Options: view.Settings.Options, Seat: view.Seat, Names: playerNames(lang, view.Players),
		Status: view.Status, Plies: view.Plies, Gentle: view.Gentle,
	}
	if past != nil {
		t.scene.Past, t.scene.Status, t.scene.Plies = true, past.Status, past.Plies
		t.board, t.moves = past.Board, past.Around
	}
	return t
}

func (t *table) seated() bool { return t.room.Seat.IsPlayer() }

func (t *table) may(kind rooms.Kind) bool { return slices.Contains(t.room.May, kind) }

// host returns the seat of whoever is in a waiting room.
func (t *table) host() rules.Seat {
	if t.scene.Names[0] != "" {
		return 0
	}
	return 1
}

// opponent returns the viewer's opponent, or no player for a spectator or in a solo game.
func (t *table) opponent() rooms.Player {
	if !t.seated() || len(t.room.Players) == 1 {
		return rooms.Player{}
	}
	return t.room.Players[t.room.Seat.Other()]
}

func (t *table) role(seat rules.Seat) string {
	return t.design.Role(t.Lang, t.room.Settings.Options, seat)
}

func (t *table) terms() []string {
	return terms(t.Lang, t.game, t.room.Settings.Options, t.room.Settings.Clock)
}

// event names the last move for the page's sounds, by nothing but its public answer.
func (t *table) event() string {
	switch recent := t.room.Recent; {
	case len(recent) == 0:
		return ""
	case recent[len(recent)-1].By == rules.Chance:
		return "chance"
	default:
		return recent[len(recent)-1].Answer
	}
}

// bulletin is what the host has done that everyone in the room must know.
func (t *table) bulletin() (lines []string) {
	if t.room.Paused && t.room.Phase == rooms.Playing && !t.room.Settings.Clock.IsZero() {
		lines = append(lines, t.T("room.paused"))
	}
	for seat, player := range t.room.Players {
		if player.Transferred {
			lines = append(lines, t.T("room.transferred", "name", t.scene.Names[seat]))
		}
	}
	return lines
}

func (t *table) heading() string {
	heading := title(t.Lang, t.game) + " · " + t.room.Code
	if t.room.Status.ToAct.Has(t.room.Seat) {
		return t.T("board.to-move.you") + " " + heading
	}
	return heading
}
