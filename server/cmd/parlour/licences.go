package main

import (
	"fmt"

	"github.com/parlour/parlour/rules/hangman"
)

const licencesPreface = `Parlour is under the MIT licence. It holds modified word lists, whose notices follow.
Those of Go and the linked modules are in NOTICES.txt, which comes with every package of Parlour.
"go version -m PROGRAM" names the modules.
`

type licencesCommand struct{}

func (licencesCommand) Run(std streams) error {
	_, err := fmt.Fprint(std.out, licencesPreface, "\n", hangman.Notices())
	return err
}
