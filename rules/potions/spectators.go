package potions

import "github.com/parlour/parlour/rules"

// comment says who leads, and how many stars are still to be won.
func comment(view View) rules.Commentary {
	if len(view.Results) == len(view.Trials) {
		return rules.Commentary{}
	}
	left := view.Stake
	for _, trial := range view.Trials[len(view.Results)+1:] {
		left += trial.Prize
	}
	lead := rules.Lead(view.Players[0].Points, view.Players[1].Points)
	return rules.Commentary{
		Comments: []rules.Comment{lead, {Topic: "left", About: rules.Nobody, N: left}},
		Decided:  lead.About.IsPlayer() && lead.N > left,
	}
}
