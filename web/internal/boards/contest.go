package boards

import (
	"slices"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// ContestRole is the Role of a game of setter and guesser.
func ContestRole(lang *i18n.Lang, options rules.Options, seat rules.Seat) string {
	switch {
	case options["mode"] == rules.TwoWay:
		return ""
	case seat == 0:
		return lang.T("board.setter")
	default:
		return lang.T("board.guesser")
	}
}

// OwnFirst returns a contest's sides with the one that the viewer guesses at first. A spectator
// gets seat 0's.
func OwnFirst[V any](s Scene, view rules.ContestView[V]) []rules.Side[V] {
	if len(view.Sides) == 2 && s.Seat != 1 {
		return []rules.Side[V]{view.Sides[1], view.Sides[0]}
	}
	return view.Sides
}

// Setting reports whether a contest still waits for a secret.
func Setting[V any](view rules.ContestView[V]) bool {
	return slices.ContainsFunc(view.Sides, func(side rules.Side[V]) bool { return side.Stage == rules.Unset })
}
