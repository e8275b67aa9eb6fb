package words

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
)

// TimeLeft writes a time as a clock shows it, rounded up so that zero means none left.
func TimeLeft(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// TimeControl writes a clock setting, such as "5 min + 3 s".
func TimeControl(lang *i18n.Lang, clock rooms.TimeControl) string {
	bank := span(lang, clock.Bank)
	switch {
	case clock.PerMove:
		return lang.T("setup.per-move", "time", bank)
	case clock.Increment > 0:
		return bank + " + " + span(lang, clock.Increment)
	default:
		return bank
	}
}

// span writes a time in the largest unit that it is a whole number of.
func span(lang *i18n.Lang, d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return lang.T("setup.days", "n", int(d/day))
	case d%time.Hour == 0:
		return lang.T("setup.hours", "n", int(d/time.Hour))
	case d%time.Minute == 0:
		return lang.T("setup.minutes", "n", int(d/time.Minute))
	default:
		return lang.T("setup.seconds", "n", int(d/time.Second))
	}
}

// Points writes points as players do: 2½. They come in quarters at the finest.
func Points(points float64) string {
	quarters := int(math.Round(points * 4))
	part := []string{"", "¼", "½", "¾"}[quarters&3]
	if quarters < 4 && part != "" {
		return part
	}
	return strconv.Itoa(quarters/4) + part
}

// Date writes a day in figures, in the reader's order.
func Date(lang *i18n.Lang, day time.Time) string {
	return lang.T("page.date", "year", day.Format("2006"), "month", day.Format("01"), "day", day.Format("02"))
}
