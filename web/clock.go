package web

import (
	"fmt"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
)

// clockFace writes a time as a clock shows it, rounded up so that zero means none left.
func clockFace(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func clockWords(lang *i18n.Lang, clock rooms.TimeControl) string {
	bank := lang.T("setup.seconds", "n", int(clock.Bank.Seconds()))
	if clock.Bank%time.Minute == 0 {
		bank = lang.T("setup.minutes", "n", int(clock.Bank.Minutes()))
	}
	switch {
	case clock.PerMove:
		return lang.T("setup.per-move", "time", bank)
	case clock.Increment > 0:
		return bank + " + " + lang.T("setup.seconds", "n", int(clock.Increment.Seconds()))
	default:
		return bank
	}
}
