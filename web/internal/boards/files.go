package boards

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Export writes matches in a file format of the game's own.
type Export struct {
	// Extension has no dot.
	Extension string
	MediaType string
	// Write is also given matches that are still running. The players' names are any text.
	Write func(match rooms.Transcript, names [2]string) ([]byte, error)
}

// Tool is a page that reads a text, pasted or uploaded, and shows what it finds there. It keeps
// nothing. Its messages are tool.title, tool.tagline, tool.label and tool.submit.
type Tool struct {
	// Path is the page's address, such as "/area".
	Path string
	// Limit is the largest text, in bytes.
	Limit int
	// Example is shown in the empty box.
	Example string
	// Fields, if not nil, draws further fields of the form.
	Fields func(lang *i18n.Lang, chosen url.Values) templ.Component
	// Read draws the findings. A script that posts to Path with "?part=NAME" gets them alone,
	// and Read then finds NAME in the field "part". Its error is a [*rules.Refusal].
	Read func(lang *i18n.Lang, text []byte, chosen url.Values) (templ.Component, error)
}

// ReplayPath returns the address of a page that steps through a match which was played elsewhere.
// The whole match is in the address. It must be one in which a single seat is to act at a time.
// result, if not nil, is how it is said to have ended.
func ReplayPath(game *rules.Game, options rules.Options, names [2]string, moves []string, result *rules.Outcome) string {
	query := url.Values{"name": names[:], "m": moves}
	switch {
	case result == nil:
	case result.Winner.IsPlayer():
		query.Set("result", result.Winner.String())
	default:
		query.Set("result", "draw")
	}
	for name, value := range options {
		query.Set(name, value)
	}
	return "/games/" + game.Name() + "/replay?" + query.Encode()
}
