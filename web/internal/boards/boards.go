// Package boards is what a game's board is made of: the [Definition] that it supplies, the [Scene]
// that it is drawn in, and the parts that boards share. Each game's board is a package below this.
//
// A board draws a view, and holds no rules. The room page gives its markup these meanings:
//
//	id, as the first attribute   a fragment: sent alone when only it changes, and kept by the browser
//	data-move="e5"               a click, Enter or Space plays that move
//	data-at="e5"                 is marked data-ui-blamed when a refusal points at that place
//	data-seat="0"                sets --pen to that seat's colour
//	data-local                   the inside belongs to the game's script, and no patch touches it
//	data-suspense="7"            a patch that changes it is held back for 900 ms, while #board has data-ui-suspense
//	class="secret"               is hidden while the player has covered their secret
//	role="grid"                  arrow keys move between its cells
//
// Attributes named data-ui-… belong to scripts and survive patches. An element that played a move
// has data-ui-pending until the answer comes. The board lies inside #board, a size container that
// has data-acting while the viewer may move, so that cells need not change with the turn.
//
// The room around a board is remembered, and the board is drawn again after every move. Wrap a large
// part that seldom changes in htmldiff.Memo, as [Grid] does with its rows.
//
// docs/adding-a-game.md lists the messages that a game must have.
//
// Beyond those, a game may have:
//
//   - A setter and a guesser: one rules.Puzzle, of which rules.NewContest makes both modes. The board's
//     Attempts lets the status line tell each guesser their own answer, and whether they can still win.
//   - A place in quizzes: a Contest needs only the message quiz-lesson, and quiz-help if its help would mislead
//     there. Definition.Quiz sets its time, rules.Gauge ranks attempts that are not solved, and the board's
//     Question and Reveal replace the plain board. server/quiz_secrecy_test.go asks for two secrets.
//   - A secret move: a Played.Public that leaves the secret out, and a Twin in the suite.
//     server/secrecy_test.go then asks for two matches that differ only in it.
//   - Commentary: Definition.Commentator, with the messages comment.TOPIC.
//   - Sealed guesses: rules.Guessable on the puzzle, with the messages sealed.heading and sealed.hint.
//   - A coach: Definition.Coach, with the messages coach.intro and coach.CODE. For a match of no set length,
//     also rules.BriefViewer, and rulestest.Proportional on a long match.
//   - The analysis board: Setup.Analysable. For an engine also Definition.Analyst, and a board that draws
//     Scene.Hint.
//   - A file format, or a page that reads an upload: Setup.Export and Setup.Tool.
package boards

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/tty"
)

// Definition is how a game whose views have type V looks and reads. All its words are plain text.
type Definition[V any] struct {
	Setup
	// Draw draws the board so that it fills #board and never overflows it.
	Draw func(Scene, V) templ.Component
	// Prompt says in a few words what the viewer must do, or else whom the match waits for.
	// It is not asked once the match is over.
	Prompt func(Scene, V) string
	// News says in a short sentence what the last move did. It is also read aloud, so it must
	// carry what the board shows.
	News func(Scene, V, rooms.Move) string
	// Note is a move's line in the list of moves, without the player's name.
	Note func(Scene, rooms.Move) string
	// Attempts, in a game of setter and guesser, says how each guesser has fared, by setter. See [ContestAttempts].
	Attempts func(V) []Attempt
	// Resume, if not nil, returns the options that start a new match from this position.
	Resume func(V) rules.Options

	// Question draws what everybody knows of a quiz's round while it is guessed at, and Reveal how it
	// went. Each fills a size container, from a phone's to a big screen's, in a bounded number of
	// elements. Where one is nil, [Define] supplies one that draws the board.
	Question, Reveal func(Scene, *quiz.Overview) templ.Component

	// Text draws the board for a terminal, in 80 columns. It must read as well without its tones.
	Text func(Scene, V) []tty.Line
	// Entry says how the viewer, who is to act, types their move.
	Entry func(Scene, V) tty.Entry
	// Rules numbers the paragraphs of the help that also hold in a terminal.
	Rules []int
	// Decode reads a view from JSON. [Define] supplies it.
	Decode func([]byte) (V, error)
}

// Setup is how a game is offered before there is a match.
type Setup struct {
	Game *rules.Game
	// Cover is the inside of an SVG whose view box is 240×120.
	Cover templ.Component
	// Role names a seat, such as "setter". It is nil, or returns "", where the seats are alike.
	Role func(lang *i18n.Lang, options rules.Options, seat rules.Seat) string
	// Presets stand on the form in place of the options that they set. Each has the message preset.NAME.
	Presets []Preset
	// Headline lists the options that a guest is told before joining even at their defaults.
	Headline []string
	// OnlyWhen hides an option unless another has a value: {"shots": "mode=one-way"}.
	OnlyWhen map[string]string
	// Suggest, if not nil, returns where the form starts for a reader of this language.
	Suggest func(*i18n.Lang) rules.Options
	// Export, if not nil, is the game's own file format. Otherwise a match downloads as JSON.
	Export *Export
	// Tool, if not nil, is a page of the game's own.
	Tool *Tool
	// Analysable opens the game's matches on the analysis board. It must have no chance.
	Analysable bool
	// Turns says that the board has a near side, and so heeds [Scene.Turned].
	Turns bool
	// Editor, if not nil, sets a position up by hand. It needs Resume.
	Editor *Editor
	// List, if not nil, lets the host supply the secrets.
	List *List
}

// Applies reports whether OnlyWhen lets an option count, given the values of the others.
func (s *Setup) Applies(option string, options rules.Options) bool {
	other, value, conditional := strings.Cut(s.OnlyWhen[option], "=")
	return !conditional || options[other] == value
}

// Preset is a named set of options.
type Preset struct {
	Name    string
	Options rules.Options
}

// Board is a [Definition] for any game, as the pages see it.
type Board = Definition[any]

// Define erases a definition's type. The result takes only the views of its own game. It panics if
// the definition lacks a part that every game needs.
func Define[V any](d Definition[V]) *Board {
	if missing := d.missing(); missing != nil {
		panic(fmt.Sprintf("boards: the definition for %T lacks %s", *new(V), strings.Join(missing, ", ")))
	}
	if d.Role == nil {
		d.Role = func(*i18n.Lang, rules.Options, rules.Seat) string { return "" }
	}
	if d.Attempts == nil {
		d.Attempts = func(V) []Attempt { return nil }
	}
	board := &Board{
		Setup:    d.Setup,
		Draw:     func(s Scene, view any) templ.Component { return d.Draw(s, view.(V)) },
		Prompt:   func(s Scene, view any) string { return d.Prompt(s, view.(V)) },
		News:     func(s Scene, view any, last rooms.Move) string { return d.News(s, view.(V), last) },
		Note:     d.Note,
		Attempts: func(view any) []Attempt { return d.Attempts(view.(V)) },
		Text:     func(s Scene, view any) []tty.Line { return d.Text(s, view.(V)) },
		Entry:    func(s Scene, view any) tty.Entry { return d.Entry(s, view.(V)) },
		Rules:    d.Rules,
		Decode: func(text []byte) (any, error) {
			var view V
			err := json.Unmarshal(text, &view)
			return view, err
		},
	}
	board.Question, board.Reveal = d.Question, d.Reveal
	if board.Question == nil {
		board.Question = board.drawUnguessed
	}
	if board.Reveal == nil {
		board.Reveal = board.drawInHindsight
	}
	if d.Resume != nil {
		board.Resume = func(view any) rules.Options { return d.Resume(view.(V)) }
	}
	return board
}

func (d Definition[V]) missing() (parts []string) {
	for part, given := range map[string]bool{
		"Game": d.Game != nil, "Cover": d.Cover != nil, "Draw": d.Draw != nil, "Prompt": d.Prompt != nil,
		"News": d.News != nil, "Note": d.Note != nil, "Text": d.Text != nil, "Entry": d.Entry != nil, "Rules": d.Rules != nil,
	} {
		if !given {
			parts = append(parts, part)
		}
	}
	slices.Sort(parts)
	return parts
}
