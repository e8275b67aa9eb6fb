package web

import (
	"strings"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Console is the live part of the host's page.
type Console struct {
	Games rules.Games
	House rooms.House
	// Reached says that another device has made a request since the server started.
	Reached bool
	Open    []rooms.Table
	// Finished holds spectators' views, the latest first.
	Finished []rooms.View
	Here     []Visitor
	Away     []rooms.Guest
}

// ConsoleFrame draws the live part of the host's page.
func ConsoleFrame(lang *i18n.Lang, console Console) (*Frame, error) {
	return newFrame(liveConsole(lang, console))
}

// hostedRoom is one row of the console, whether its room is open or finished.
type hostedRoom struct {
	code, game, state string
	names             []string
	// match is the one that a ruling is for, or 0 if there is none to rule on.
	match int
}

func (c Console) openRooms(lang *i18n.Lang) (list []hostedRoom) {
	for _, table := range c.Open {
		room := hostedRoom{code: table.Code, game: table.Game, state: lang.T("host.room.waiting"), names: seatedNames(lang, table.Seated[:])}
		if table.Phase == rooms.Playing {
			room.state = lang.T("host.playing")
			if len(room.names) == 2 {
				room.match = table.Matches + 1
			}
		}
		if !table.Listed {
			room.state += " · " + lang.T("host.room.unlisted")
		}
		list = append(list, room)
	}
	return list
}

func (c Console) finishedRooms(lang *i18n.Lang) (list []hostedRoom) {
	for _, view := range c.Finished {
		room := hostedRoom{code: view.Code, game: view.Settings.Game, names: seatedNames(lang, view.Players), match: view.Match}
		switch outcome := view.Status.Outcome; {
		case len(room.names) < 2:
			room.state, room.match = lang.T("host.room.over"), 0
		case outcome.Winner.IsPlayer():
			room.state = lang.T("host.room.winner", "name", room.names[outcome.Winner])
		case outcome.Reason == rooms.ReasonCalledOff:
			room.state = lang.T("host.room.called-off")
		default:
			room.state = lang.T("host.room.draw")
		}
		list = append(list, room)
	}
	return list
}

func (r hostedRoom) path(action string) string { return "/host/rooms/" + r.code + "/" + action }

func yesIf(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func addressField(v Visit, addresses []string) field {
	f := field{name: "address", label: v.T("host.address"), value: v.Origin}
	for _, address := range addresses {
		f.choices = append(f.choices, choice{address, strings.TrimPrefix(address, "http://")})
	}
	return f
}
