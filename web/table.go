package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rivo/uniseg"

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

func playerNames(lang *i18n.Lang, players []rooms.Player) (names [2]string) {
	for seat, player := range players {
		names[seat] = playerName(lang, player)
	}
	return names
}

func playerName(lang *i18n.Lang, player rooms.Player) string {
	if player.Bot != "" {
		return lang.T("room.bot." + string(player.Bot))
	}
	return player.Name
}

func initial(name string) string {
	first, _, _, _ := uniseg.FirstGraphemeClusterInString(name, -1)
	return strings.ToUpper(first)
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

// sentence returns what to do or how it ended, which is highlighted, and what just happened.
func (t *table) sentence() (lead, rest string) {
	switch {
	case t.room.Phase == rooms.Waiting:
		return t.waitingSentence()
	case t.room.Phase == rooms.Closed:
		return "", t.T("refusal.room-closed")
	case t.scene.Over():
		return t.verdict()
	case t.scene.Past && t.scene.Plies == 0:
		return "", t.T("replay.start")
	case t.scene.Past:
		return "", t.T("replay.position", "ply", t.scene.Plies, "plies", t.room.Plies) + " " + t.news()
	}
	prompt, news := t.design.Prompt(t.scene, t.board), t.news()
	if t.scene.Acting() {
		return prompt, news
	}
	return "", strings.TrimSpace(news + " " + prompt)
}

// lastMove returns the move that led to the position shown. Its number is 0 if there is none.
func (t *table) lastMove() rooms.Move {
	for _, move := range t.moves {
		if move.Number == t.scene.Plies {
			return move
		}
	}
	return rooms.Move{}
}

func (t *table) news() string {
	if last := t.lastMove(); last.Number > 0 {
		return t.design.News(t.scene, t.board, last)
	}
	return ""
}

func (t *table) waitingSentence() (lead, rest string) {
	host := t.host()
	switch {
	case t.seated() && t.room.Settings.Pairing != "":
		return "", t.T("room.looking")
	case t.seated():
		return t.T("room.invite-lead"), t.T("room.invite-rest")
	case t.room.Players[host].Gone:
		return "", t.T("room.host-gone", "name", t.scene.Names[host])
	default:
		return "", t.T("room.invited", "name", t.scene.Names[host])
	}
}

func (t *table) verdict() (lead, rest string) {
	outcome, solo := t.room.Status.Outcome, len(t.room.Players) == 1
	var winner, loser string
	if outcome.Winner.IsPlayer() {
		winner, loser = t.scene.Names[outcome.Winner], t.scene.Names[outcome.Winner.Other()]
	}
	reason := t.game + ".reason." + outcome.Reason
	if common := "room.reason." + outcome.Reason; !t.Has(reason) && t.Has(common) {
		reason = common
	}
	if own := "room.own-reason." + outcome.Reason; resultFor(t.room.Seat, outcome) == "lost" && t.Has(own) {
		reason = own
	}
	switch {
	case outcome.Reason == rooms.ReasonCalledOff:
		lead = t.T("room.called-off")
	case outcome.Winner == rules.Nobody && outcome.Reason == "timeout":
		lead, reason = t.T("room.drawn"), "room.reason.both-timeout"
	case outcome.Winner == rules.Nobody:
		lead = t.T("room.drawn")
	case solo && outcome.Winner == 1:
		lead = t.scene.About(0, "room.loses")
	default:
		lead = t.scene.About(outcome.Winner, "room.wins")
	}
	return lead, t.T(reason, "winner", winner, "loser", loser)
}

// resultFor is how a match ended for a seat. A draw, and any end for a spectator, is "ended".
func resultFor(seat rules.Seat, outcome *rules.Outcome) string {
	switch {
	case outcome == nil:
		return ""
	case outcome.Winner == rules.Nobody || !seat.IsPlayer():
		return "ended"
	case outcome.Winner == seat:
		return "won"
	default:
		return "lost"
	}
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

// clockFace writes a time as a clock shows it, rounded up so that zero means none left.
func clockFace(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
