package fold

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parlour/parlour/rules"
)

// TimeControl is a room's clock. The zero value is no clock.
type TimeControl struct {
	Bank      time.Duration
	Increment time.Duration
	// PerMove refills the bank after every move.
	PerMove bool
}

const (
	shortestBank = 5 * time.Second
	longestBank  = 14 * 24 * time.Hour
)

// ParseTimeControl reads "300+2" (a bank, and what each move adds), "30/move" or "" (no clock).
// The numbers are seconds.
func ParseTimeControl(text string) (TimeControl, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" {
		return TimeControl{}, nil
	}
	bank, perMove := strings.CutSuffix(text, "/move")
	increment := "0"
	if before, after, found := strings.Cut(bank, "+"); found && !perMove {
		bank, increment = before, after
	}
	control := TimeControl{Bank: seconds(bank), Increment: seconds(increment), PerMove: perMove}
	if control.Bank < shortestBank || control.Increment < 0 {
		return TimeControl{}, rules.Refuse("bad-clock").Pointing("clock")
	}
	return control, nil
}

// seconds returns a negative duration for anything but a whole number of seconds up to the longest bank.
func seconds(text string) time.Duration {
	n, err := strconv.ParseUint(text, 10, 32)
	if d := time.Duration(n) * time.Second; err == nil && d <= longestBank {
		return d
	}
	return -1
}

// IsZero reports whether there is no clock.
func (c TimeControl) IsZero() bool { return c.Bank == 0 }

// IsQuick reports whether a clock, as a [Listing] has it, is for a match that is played in one sitting.
func IsQuick(clock string) bool {
	control, _ := ParseTimeControl(clock)
	return !control.IsZero() && control.Bank < correspondenceBank
}

// String returns the text that ParseTimeControl reads.
func (c TimeControl) String() string {
	switch {
	case c.IsZero():
		return ""
	case c.PerMove:
		return fmt.Sprintf("%d/move", c.Bank/time.Second)
	default:
		return fmt.Sprintf("%d+%d", c.Bank/time.Second, c.Increment/time.Second)
	}
}

// MarshalText implements [encoding.TextMarshaler].
func (c TimeControl) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *TimeControl) UnmarshalText(text []byte) (err error) {
	*c, err = ParseTimeControl(string(text))
	return err
}
