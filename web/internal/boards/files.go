package boards

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/hangman/lesson"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/movetree"
)

// Export writes matches in a file format of the game's own.
type Export struct {
	// Extension has no dot.
	Extension string
	MediaType string
	// Write is also given matches that are still running. The players' names are any text.
	Write func(match rooms.Transcript, names [2]string) ([]byte, error)
	// WriteTree writes an analysis, with its variations and comments.
	WriteTree func(movetree.Address) ([]byte, error)
}

// Editor is the inside of a form in which a position is set up.
type Editor struct {
	// Draw takes what the form has sent, or else the game's options.
	Draw func(lang *i18n.Lang, form url.Values) templ.Component
	// Options returns those that start a match from the form's position, which the rules may refuse.
	Options func(form url.Values) rules.Options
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

// ToolForm is the id of a tool's form. A button among the findings that names it as its form has the
// same text read again, with the button's name and value as one more field.
const ToolForm = "tool-form"

// List reads the host's own secrets from a text, pasted or uploaded.
type List struct {
	// Limit is the largest text, in bytes.
	Limit int
	// Option names the one option, with choices, on which it depends whether a secret can be used.
	Option string
	// Fixed holds the options of every match whose secrets are dealt. They must make it two-way.
	Fixed rules.Options
	// Read fails, with a [*rules.Refusal], only if the text as a whole cannot be read.
	Read func(text []byte, options rules.Options, layout *lesson.Layout) (lesson.Reading, error)
	// Split returns the text and the hint in a move that sets a secret.
	Split func(move string) (text, hint string)
	// Progress says how far the guessers in a view have come, by setter.
	Progress func(view any) []Progress
}

// Progress is one guesser's attempt at a secret, in plain text.
type Progress struct {
	Guesser rules.Seat
	Stage   rules.Stage
	// Begun says that the guesser has made a guess.
	Begun bool
	// Secret is empty unless the view has it. Shown is what the guesser has found.
	Secret, Shown string
	Misses        []string
}

// Secret is one entry of a list. It has either the Move that sets it, or a Fault.
type Secret struct {
	Line       int
	Text, Hint string
	Move       string
	Fault      *rules.Refusal
}
