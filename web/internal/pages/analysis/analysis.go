// Package analysis is the board on which a guest moves for either side, with the tree of those moves
// and the engine's opinion. Every tap is a request whose query has the analysis and one change to it.
package analysis

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/movetree"
	"github.com/parlour/parlour/web/internal/roomview"
	"github.com/parlour/parlour/web/internal/ui/layout"
	"github.com/parlour/parlour/web/internal/words"
	"github.com/parlour/parlour/web/tty"
)

// RefusalNoAnalysis is the code for a game that lacks the page.
const RefusalNoAnalysis = "no-analysis"

// Engine weighs a position for the reader, as [rooms.Hub.Analyse] does.
type Engine func(game *rules.Game, match rules.Match, effort int) (rules.Evaluation, error)

// board is an analysis as one request shows it.
type board struct {
	// Model is of the side that moves, and narrator of a spectator, since neither side is "you".
	*roomview.Model
	narrator *roomview.Model
	tree     *movetree.Tree
	// query is the address, without the change that led to it.
	query, origin string

	// evaluation is nil until the engine has been asked. nextEffort is what to ask for next, or 0.
	evaluation *rules.Evaluation
	nextEffort int
	withheld   bool
	// retry is nil unless mistakes are set as puzzles.
	retry *retry
}

// Page draws the analysis that a query describes. With "effort=N" it asks the engine, and with "part"
// it is only what changes. Its error is a refusal of the game, or the engine's.
func Page(v layout.Visit, game *rules.Game, query url.Values, engine Engine) (templ.Component, error) {
	tree, err := read(game, query)
	if err != nil {
		return nil, err
	}
	b := &board{tree: tree, origin: v.Origin, retry: newRetry(tree, query.Has("shown"))}
	if b.query, err = tree.Query(); err != nil {
		return nil, err
	}
	b.setScene(v)
	effort, _ := strconv.Atoi(query.Get("effort"))
	if err := b.consult(engine, min(effort, rules.MostEffort)); rules.CodeOf(err) == rooms.RefusalEngineWithheld {
		b.withheld = true
	} else if err != nil {
		return nil, err
	}
	if query.Has("part") {
		return b.live(), nil
	}
	return b.page(v), nil
}

func read(game *rules.Game, query url.Values) (*movetree.Tree, error) {
	if !games.Board(game.Name()).Analysable {
		return nil, rules.Refuse(RefusalNoAnalysis)
	}
	return movetree.Read(game, query)
}

// Export returns the analysis that a query describes in its game's own format.
func Export(game *rules.Game, query url.Values) (text []byte, err error) {
	tree, err := read(game, query)
	if err != nil {
		return nil, err
	}
	export := games.Board(game.Name()).Export
	if export == nil {
		return nil, rules.Refuse(RefusalNoAnalysis)
	}
	return export.WriteTree(tree.Address)
}

func (b *board) setScene(v layout.Visit) {
	t, shown := b.tree, b.tree.Shown()
	view := rooms.View{
		Settings: rooms.Settings{Game: t.Game.Name(), Options: t.Options}, Phase: rooms.Playing, Seat: rules.Spectator,
		Match: 1, Turn: shown.Number, Plies: shown.Plies, Status: shown.Match.Status(), Gentle: v.Gentle,
		Board: shown.Match.View(t.Mover()),
	}
	if view.Status.Outcome != nil {
		view.Board = shown.Match.View(rules.Hindsight)
	}
	for seat := range rules.Seat(2) {
		view.Players = append(view.Players, rooms.Player{Name: b.name(v.Lang, seat)})
	}
	if shown.Parent != nil {
		view.Recent = []rooms.Move{moveOf(shown)}
	}
	told := view
	if t.IsAtRecordedEnd() && view.Status.Outcome == nil {
		told.Status = rules.Status{Outcome: t.Result}
	}
	b.narrator = roomview.New(v.Lang, told, nil)

	view.Seat, view.Plies = t.Mover(), len(t.Line())-1
	b.Model = roomview.New(v.Lang, view, nil)
	b.Scene.Plies, b.Scene.Turned = shown.Plies, t.Mover() != t.Side
	b.Scene.Past = t.IsBeforeGuessing() || b.retry != nil && b.retry.answer != nil
}

func (b *board) name(lang *i18n.Lang, seat rules.Seat) string {
	unnamed := lang.T("replay.player", "n", int(seat)+1)
	if role := games.Board(b.tree.Game.Name()).Role(lang, b.tree.Options, seat); role != "" {
		unnamed = words.Capitalised(lang.T("analysis.player", "role", role))
	}
	return cmp.Or(tty.Plain.Line(b.tree.Names[seat]).Render(false), unnamed)
}

func moveOf(p *movetree.Point) rooms.Move {
	return rooms.Move{Number: p.Plies, By: p.By, Text: p.Move, Answer: p.Answer}
}

// consult asks the engine if the request has an effort, and works out what the page is to ask for next.
func (b *board) consult(engine Engine, effort int) error {
	t := b.tree
	switch {
	case b.retry != nil:
		return b.judgeAnswer(engine, effort)
	case !t.Game.HasAnalyst() || t.EngineOff || b.Scene.Over():
		return nil
	case effort <= 0:
		b.nextEffort = 1
		return nil
	}
	evaluation, err := engine(t.Game, t.Shown().Match, effort)
	if err != nil {
		return err
	}
	if b.evaluation = &evaluation; len(evaluation.Line) > 0 {
		b.Scene.Hint = evaluation.Line[0]
	}
	if effort < rules.MostEffort {
		b.nextEffort = effort + 1
	}
	return nil
}

// note is a move as the lists have it.
func (b *board) note(move rooms.Move) string { return b.Board.Note(b.narrator.Scene, move) }
