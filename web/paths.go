package web

import (
	"strconv"

	"github.com/parlour/parlour/rooms"
)

// link makes a path of the site relative to the page's <base>, so that one drawing is right under
// any sub-path. Even a link to a part of the same page must name that page.
func link(path string) string { return "." + path }

// RoomPath returns the path of a room's page.
func RoomPath(code string) string { return "/r/" + code }

// matchPath returns the lasting address of a finished match.
func matchPath(code string, match int) string {
	return RoomPath(code) + "/matches/" + strconv.Itoa(match)
}

func gamePath(game string) string { return "/games/" + game }

// TournamentPath returns the path of a tournament's page.
func TournamentPath(id string) string { return "/t/" + id }

func roundPath(id string, round int) string {
	return TournamentPath(id) + "/rounds/" + strconv.Itoa(round)
}

func directionPath(id, action string) string { return "/host/tournaments/" + id + "/" + action }

const planPath = "/host/tournaments/new"

func classPath(game string) string { return "/host/pair/" + game }

func guestPath(guest rooms.Guest, action string) string {
	return "/host/guests/" + guest.ID + "/" + action
}
