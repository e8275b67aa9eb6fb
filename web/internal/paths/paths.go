// Package paths has the addresses that pages link to. Each starts at the site's root and leaves out
// any sub-path, so a template passes it through layout.Link.
package paths

import (
	"net/url"
	"strconv"

	"github.com/parlour/parlour/rules"
)

// Game returns the path of a game's page, which has the form that opens a room.
func Game(game string) string { return "/games/" + game }

// PlayFrom returns the path of a game's form, filled in with some options and a seat.
func PlayFrom(game string, options rules.Options, seat rules.Seat) string {
	query := Query(options)
	query.Set("seat", seat.String())
	return Game(game) + "?" + query.Encode()
}

// Query returns options as an address has them.
func Query(options rules.Options) url.Values {
	query := url.Values{}
	for name, value := range options {
		query.Set(name, value)
	}
	return query
}

// Analysis returns the path of a game's analysis board.
func Analysis(game string) string { return Game(game) + "/analysis" }

// Position returns the path of the page on which a position of a game is set up.
func Position(game string) string { return Game(game) + "/position" }

// Room returns the path of a room's page.
func Room(code string) string { return "/r/" + code }

// Along returns the path that leads to a room, or to the one that play has moved on to from there.
func Along(code string) string { return Room(code) + "?along" }

// Guest returns the path of a guest's page.
func Guest(id string) string { return "/guests/" + id }

// Keepsake is the path of the page with the reader's keepsake.
const Keepsake = "/me/keepsake"

// Match returns the path of a match's replay, which stays valid after a rematch.
func Match(code string, match int) string { return Room(code) + "/matches/" + strconv.Itoa(match) }

// Download returns the path of a match as a file.
func Download(code string, match int) string { return Match(code, match) + "/download" }

// Quiz returns the path of a quiz's page.
func Quiz(code string) string { return "/q/" + code }

// NewQuiz is the path of the form that plans a quiz.
const NewQuiz = "/quizzes/new"

// Tournament returns the path of a tournament's page.
func Tournament(id string) string { return "/t/" + id }

// Round returns the path of one round of a tournament.
func Round(id string, round int) string { return Tournament(id) + "/rounds/" + strconv.Itoa(round) }

// NewTournament is the path of the host's form for a new tournament.
const NewTournament = "/host/tournaments/new"

// Pairing returns the path of the host's form that pairs everyone at a game.
func Pairing(game string) string { return "/host/pair/" + game }

// RoomAction returns where the host posts an action on a room.
func RoomAction(code, action string) string { return "/host/rooms/" + code + "/" + action }

// QuizAction returns where the host posts an action on a quiz.
func QuizAction(code, action string) string { return "/host/quizzes/" + code + "/" + action }

// GuestAction returns where the host posts an action on a guest.
func GuestAction(id, action string) string { return "/host/guests/" + id + "/" + action }

// TournamentAction returns where the host posts an action on a tournament.
func TournamentAction(id, action string) string { return "/host/tournaments/" + id + "/" + action }

// Report returns the path of the host's report on a game's words.
func Report(game string) string { return "/host/reports/" + game }
