package dice

import "github.com/parlour/parlour/rules"

// comment says who leads a race, and how far a lone player is from the goal.
func comment(view View) rules.Commentary {
	said := rules.Comment{Topic: "to-go", N: view.Goal - view.Players[0].Balance}
	if len(view.Players) == 2 {
		said = rules.Lead(view.Players[0].Balance, view.Players[1].Balance)
	}
	return rules.Commentary{Comments: []rules.Comment{said}}
}
