// Package terminal draws a room or a quiz as lines of text. Each game's board supplies the lines of its position.
package terminal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/roomview"
	"github.com/parlour/parlour/web/internal/words"
	"github.com/parlour/parlour/web/tty"
)

// Screen draws a view of a room for a terminal.
func Screen(lang *i18n.Lang, view rooms.View) tty.Screen {
	m := roomview.New(lang, view, nil)
	m.Scene.Names = words.PlainNames(lang, view.Players)
	screen := tty.Screen{Heading: heading(m), Status: status(m), Help: gameHelp(lang, m.Game)}
	if m.BoardView != nil {
		screen.Board = m.Board.Text(m.Scene, m.BoardView)
	}
	if m.Scene.Acting() {
		screen.Entry = m.Board.Entry(m.Scene, m.BoardView)
	}
	return screen
}

// gameHelp has paragraphs on a game's rules, and on typing its moves.
func gameHelp(lang *i18n.Lang, game string) (paragraphs []string) {
	for _, n := range games.Board(game).Rules {
		paragraphs = append(paragraphs, lang.T(game+".help."+strconv.Itoa(n)))
	}
	return append(paragraphs, lang.T(game+".terminal.moves"))
}

func heading(m *roomview.Model) []tty.Line {
	game := tty.Strong.Line(games.Title(m.Lang, m.Game))
	for _, term := range m.Terms() {
		game = game.Add(tty.Faint, " · "+term)
	}
	var players tty.Line
	for seat := range rules.Seat(len(m.Room.Players)) {
		if seat > 0 {
			players = players.Add(tty.Faint, " · ")
		}
		name := m.Scene.Names[seat]
		if name == "" {
			name = m.T("room.free-seat")
		}
		notes := []string{m.Role(seat)}
		if seat == m.Room.Seat {
			notes = append(notes, m.T("room.you"))
		}
		if wins := m.Room.Score.Wins[seat]; wins > 0 {
			notes = append(notes, m.T("room.wins-so-far", "n", wins))
		}
		players = players.Add(boards.SeatTone(seat), name)
		if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) > 0 {
			players = players.Add(tty.Faint, " ("+strings.Join(notes, ", ")+")")
		}
	}
	return []tty.Line{game, players}
}

func statusLine(lead, rest string) tty.Line {
	if lead == "" {
		return tty.Plain.Line(rest)
	}
	return tty.Strong.Line(lead).Add(tty.Plain, " "+rest)
}

func status(m *roomview.Model) []tty.Line {
	lines := []tty.Line{statusLine(m.StatusLine())}
	if m.Room.Phase == rooms.Playing && !m.Room.Settings.Clock.IsZero() {
		var clocks tty.Line
		for seat, player := range m.Room.Players {
			clocks = clocks.Add(boards.SeatTone(rules.Seat(seat)), m.Scene.Names[seat]).Addf(tty.Plain, " %s   ", words.TimeLeft(player.Left))
		}
		lines = append(lines, clocks)
	}
	if offer := m.Room.Offer; offer != (rooms.Offer{}) {
		line := tty.Strong.Line(m.OfferLine())
		if m.Room.Seat == offer.By.Other() {
			line = line.Add(tty.Plain, " "+m.T("terminal.answer-offer", "yes", "/"+offer.Kind, "no", "/"+rooms.Decline))
		}
		lines = append(lines, line)
	}
	return lines
}
