package web

import (
	"net/url"
	"time"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/pages/console"
	"github.com/parlour/parlour/web/internal/pages/lists"
	"github.com/parlour/parlour/web/internal/pages/tournament"
)

// ConsolePage is the host's page. addresses are those that invitations may use.
func ConsolePage(v Visit, c Console, addresses []string) templ.Component {
	return console.Page(v, c, addresses)
}

// ConsoleFrame draws the live part of the host's page.
func ConsoleFrame(lang *i18n.Lang, c Console) (*Frame, error) { return newFrame(console.Live(lang, c)) }

// PairingPage has the form that pairs everyone at one game. secrets is the host's list for it. It says
// who of those here will be left out, and warns if the list is too short for the others.
// form holds the choices that it starts with.
func PairingPage(v Visit, game *rules.Game, form url.Values, secrets []string, here []Visitor) templ.Component {
	return console.PairingPage(v, game, form, secrets, here)
}

// ClassPage is [PairingPage] with no word of who is here.
func ClassPage(v Visit, game *rules.Game, secrets []string) templ.Component {
	return PairingPage(v, game, nil, secrets, nil)
}

// ReadClassWish reads the form that pairs everyone. Given the host's secrets, it returns those that
// can be dealt, at least two, and a two-way match.
func ReadClassWish(lang *i18n.Lang, game *rules.Game, form url.Values, secrets []string) (rooms.Settings, []string, error) {
	return console.ReadPairing(lang, game, form, secrets)
}

// RefusalListDoubtful is the code for a list of secrets that the host must check before it is used.
const RefusalListDoubtful = lists.RefusalDoubtful

// SecretListOf reports false unless there is such a game, and it takes a list.
func SecretListOf(game string) (SecretList, bool) { return lists.Of(game) }

// TransferPage shows the host a code of nine digits that moves a guest to another device.
func TransferPage(v Visit, name, code string, life time.Duration) (templ.Component, error) {
	return console.TransferPage(v, name, code, life)
}

// RemovedPage tells a guest that the host has removed them. It links to back, where they become a new
// guest, unless that is empty since entry is locked.
func RemovedPage(v Visit, back string) templ.Component { return console.RemovedPage(v, back) }

// PlanPage has the host's form for a new tournament. form holds choices already made, and fault
// why they were refused, if they were.
func PlanPage(v Visit, games rules.Games, form url.Values, fault string) templ.Component {
	return tournament.PlanPage(v, games, form, fault)
}

// ReadPlan reads the form on [PlanPage].
func ReadPlan(lang *i18n.Lang, games rules.Games, form url.Values) (party.Plan, error) {
	return tournament.ReadPlan(lang, games, form)
}

// DefaultMix returns the games that a tournament plays unless the host chooses others.
func DefaultMix(games rules.Games) []party.Game { return tournament.DefaultMix(games) }
