package rules

import (
	"errors"
	"fmt"
)

// Refusal says why a move or a command was turned down. It holds no prose: the edge looks Code up
// in the reader's language and fills in Args.
type Refusal struct {
	Code string
	// Args alternates names and values, as in log/slog. Values are strings or ints.
	Args []any
	// At lists the squares, keys or fields that a board should point at.
	At []string
}

const (
	// RefusalMatchOver is the code for a move in a match that has ended.
	RefusalMatchOver = "match-over"
	// RefusalOptionChoice is the code for a value that is none of an option's choices.
	RefusalOptionChoice = "option-choice"
)

// Refuse makes a refusal. Write the code as a literal or, if any code compares it, as a constant
// whose name starts with Refusal. A test finds both in the source, and fails if one has no message.
func Refuse(code string, args ...any) *Refusal {
	return &Refusal{Code: code, Args: args}
}

// Pointing returns a copy of r that blames these places.
func (r *Refusal) Pointing(at ...string) *Refusal {
	return &Refusal{Code: r.Code, Args: r.Args, At: at}
}

// Error gives the code alone. Arguments may quote a secret, and errors end up in logs.
func (r *Refusal) Error() string { return fmt.Sprintf("refused: %s", r.Code) }

// CodeOf returns the code of the refusal in err, or "" if err is nil or a fault.
func CodeOf(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Code
	}
	return ""
}
