package draughts

import "github.com/parlour/parlour/rules"

// decisiveLead is a lead in pieces that gives the result away.
const decisiveLead = 4

// comment counts the pieces. It asks no engine, whose score would hint at a move.
func comment(view View) rules.Commentary {
	pieces := map[string]int{}
	for _, piece := range view.Pieces {
		if !piece.Taken {
			pieces[piece.Colour]++
		}
	}
	colours := LayoutOf(view.Variant).Colours
	lead := rules.Lead(pieces[colours[0]], pieces[colours[1]])
	return rules.Commentary{Comments: []rules.Comment{lead}, Decided: lead.About.IsPlayer() && lead.N >= decisiveLead}
}
