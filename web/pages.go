package web

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/pages/console"
	"github.com/parlour/parlour/web/internal/pages/lobby"
	"github.com/parlour/parlour/web/internal/pages/poster"
	"github.com/parlour/parlour/web/internal/pages/problem"
	"github.com/parlour/parlour/web/internal/pages/replay"
	"github.com/parlour/parlour/web/internal/pages/room"
	"github.com/parlour/parlour/web/internal/pages/setup"
	"github.com/parlour/parlour/web/internal/pages/tools"
	"github.com/parlour/parlour/web/internal/pages/tv"
	"github.com/parlour/parlour/web/internal/paths"
	"github.com/parlour/parlour/web/internal/ui/gameform"
	"github.com/parlour/parlour/web/internal/ui/layout"
)

// LobbyPage is the first page.
func LobbyPage(v Visit, games rules.Games, shared Lobby, own []OwnRoom) templ.Component {
	return lobby.Page(v, games, shared, own)
}

// LobbyFrame draws the live part of the lobby.
func LobbyFrame(lang *i18n.Lang, shared Lobby) (*Frame, error) {
	return newFrame(lobby.Live(lang, shared))
}

// NoticesFrame draws the lobby's notices of the tournaments that can still be entered.
func NoticesFrame(lang *i18n.Lang, tournaments []party.Summary) (*Frame, error) {
	return newFrame(lobby.Notices(lang, tournaments))
}

// OwnRoomsFrame draws the lobby's list of the reader's own rooms.
func OwnRoomsFrame(lang *i18n.Lang, own []OwnRoom) (*Frame, error) {
	return newFrame(lobby.Own(lang, own))
}

// OwnPage lists the reader's finished matches. older is the address of the next page, if there is one.
func OwnPage(v Visit, matches []OwnMatch, older string) templ.Component {
	return lobby.HistoryPage(v, matches, older)
}

// GamePage tells how a game is played, and has the form that opens a room for it. form holds
// choices already made, and fault why they were refused, if they were.
func GamePage(v Visit, game *rules.Game, form url.Values, fault string) templ.Component {
	return setup.Page(v, game, form, fault)
}

// Wish is what the form on a game's page asks for.
type Wish struct {
	Settings rooms.Settings
	Seat     rules.Seat
}

// ReadWish reads the form on a game's page. A field that is absent keeps its default, and without
// "listed" the seat is open to anyone.
func ReadWish(lang *i18n.Lang, game *rules.Game, form url.Values) (Wish, error) {
	settings, seat, err := gameform.Read(lang, game, form)
	return Wish{settings, seat}, err
}

// RoomPath returns the path of a room's page.
func RoomPath(code string) string { return paths.Room(code) }

// RoomPage is a room as one reader sees it, fully drawn.
func RoomPage(v Visit, view rooms.View) templ.Component { return room.Page(v, view) }

// RoomFrame draws the live part of a room's page, with an earlier board if past is not nil.
func RoomFrame(lang *i18n.Lang, view rooms.View, past *rooms.Past) (*Frame, error) {
	return newFrame(room.Live(lang, view, past))
}

// OwnPicksFrame draws the part of a room's page that is one spectator's own.
func OwnPicksFrame(lang *i18n.Lang, own rooms.Own) (*Frame, error) {
	return newFrame(room.Own(lang, own))
}

// ReplayPage shows a match that is no longer being played, with its secrets, after some of its
// moves, and with the coach's remarks unless they are nil. With whole unset it is only the part
// that changes from move to move.
func ReplayPage(v Visit, match rooms.Transcript, remarks []rules.Remark, plies int, whole bool) (templ.Component, error) {
	return replay.Page(v, match, remarks, plies, whole)
}

// ReadReplay reads a match out of the query of a replay's address, and checks it against the rules.
func ReadReplay(lang *i18n.Lang, game *rules.Game, query url.Values) (rooms.Transcript, error) {
	return replay.Read(lang, game, query)
}

// TVPage is the big screen.
func TVPage(v Visit, shown TV) templ.Component { return tv.Page(v, shown) }

// TVFrame draws the live part of the big screen.
func TVFrame(v Visit, shown TV) (*Frame, error) { return newFrame(tv.Live(v, shown)) }

// PosterPage is a sheet to print, beside the form that adds a Wi-Fi network to it. fault says why
// the network was refused, if it was.
func PosterPage(v Visit, wifi WiFi, fault string) templ.Component { return poster.Page(v, wifi, fault) }

// ReadWiFi reads the poster's form. It returns what was typed even with a refusal.
func ReadWiFi(form url.Values) (WiFi, error) { return poster.ReadWiFi(form) }

// Tools returns the tools of all games.
func Tools() []Tool { return tools.All() }

// RecoverPage takes a code from the host. fault is why the last one was refused, if it was.
func RecoverPage(v Visit, code, fault string) templ.Component {
	return console.RecoverPage(v, code, fault)
}

// ProblemPage explains why there is nothing else to show, and offers ways on.
func ProblemPage(v Visit, reason string) templ.Component { return problem.Page(v, reason) }

// ChallengeCall returns the call to a room that waits for its rival.
func ChallengeCall(room rooms.Table) Call {
	return Call{Kind: Challenge, Code: room.Code, From: cmp.Or(room.Seated[0].Name, room.Seated[1].Name), Game: room.Game}
}

// CallHTML draws the element that every page keeps for a call.
func CallHTML(lang *i18n.Lang, call Call) string {
	var html strings.Builder
	_ = layout.CallBanner(lang, call).Render(context.Background(), &html) // a builder takes every write
	return html.String()
}
