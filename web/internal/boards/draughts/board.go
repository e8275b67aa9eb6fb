// Package draughts draws draughts.
package draughts

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
)

// Board draws draughts.
var Board = boards.Define(boards.Definition[draughts.View]{
	Setup: boards.Setup{
		Game:  draughts.Game,
		Cover: cover(),
		Role: func(lang *i18n.Lang, options rules.Options, seat rules.Seat) string {
			return lang.T("draughts.role." + draughts.LayoutOf(options["variant"]).Colours[seat])
		},
		Headline:   []string{"variant"},
		Export:     pdnExport,
		Tool:       pdnTool,
		Analysable: true,
		Turns:      true,
		Editor:     editor,
	},
	Draw:   func(s boards.Scene, view draughts.View) templ.Component { return newPosition(s, view).draw() },
	Prompt: prompt,
	News:   news,
	Note:   func(_ boards.Scene, move rooms.Move) string { return typeset.Replace(move.Text) },
	Resume: func(view draughts.View) rules.Options { return rules.Options{"variant": view.Variant, "fen": view.FEN} },
	Text:   drawText,
	Entry:  entry,
	Rules:  []int{2, 3},
})

var typeset = strings.NewReplacer("-", "–", "x", "×")

func prompt(s boards.Scene, view draughts.View) string {
	switch {
	case len(view.MustCapture) == 0:
		return s.Awaited("board.to-move")
	case len(view.Routes) > 0 && len(view.Routes[0].Taken) > 1 && draughts.LayoutOf(view.Variant).Majority:
		return s.T("draughts.must-take-most", "n", len(view.Routes[0].Taken))
	default:
		return s.Awaited("draughts.must-capture")
	}
}

func news(s boards.Scene, view draughts.View, last rooms.Move) string {
	route := view.Last
	from, to := route.Path[0], route.Path[len(route.Path)-1]
	text := s.About(last.By, "draughts.moves", "move", from+"–"+to)
	if n := len(route.Taken); n > 0 {
		text = s.About(last.By, "draughts.takes", "n", n, "move", from+"×"+to)
	}
	if route.Crowns {
		text += " " + s.T("draughts.crowned")
	}
	return text
}
