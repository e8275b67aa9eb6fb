// Package replay is the page that steps through a finished match, with the coach's remarks. The match
// comes from a room, or out of the page's own address.
package replay

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/movetree"
	"github.com/parlour/parlour/web/internal/paths"
	"github.com/parlour/parlour/web/internal/roomview"
	"github.com/parlour/parlour/web/internal/ui/layout"
)

// position is a replay after some of its moves.
type position struct {
	*roomview.Model
	// toAct is who may move here by the rules, even if no move was made.
	toAct []rules.Seat
	// analysis is the same position on the analysis board. Its root is nil if the game has no such board.
	analysis movetree.Address
	// review is the coach's, and coached says that it has been asked for.
	review  rooms.Review
	coached bool
	// played says that the reader is one of the players.
	played bool
}

// mostListed bounds the list of moves, and with it a page, however long the match is.
const mostListed = 400

// Page shows a match that is no longer being played, with its secrets, after some of its
// moves, and with the coach's remarks unless they are nil. With whole unset it is only the part
// that changes from move to move.
func Page(v layout.Visit, match rooms.Transcript, remarks []rules.Remark, plies int, whole bool) (templ.Component, error) {
	p := &position{review: rooms.Review{Remarks: remarks}, coached: remarks != nil}
	return p.draw(v, match, plies, whole)
}

// CoachedPage is [Page] with a review that may be pending. The page then fills in by itself.
func CoachedPage(v layout.Visit, match rooms.Transcript, review rooms.Review, plies int, whole bool) (templ.Component, error) {
	p := &position{review: review, coached: true}
	return p.draw(v, match, plies, whole)
}

func (p *position) draw(v layout.Visit, match rooms.Transcript, plies int, whole bool) (templ.Component, error) {
	plies = min(max(plies, 0), len(match.Moves))
	moves := make([]rules.Move, len(match.Moves))
	for i, move := range match.Moves {
		moves[i] = rules.Move{By: move.By, Text: move.Text}
	}
	game := games.Board(match.Settings.Game).Game.AtRevision(match.Settings.Revision)
	state, _, err := game.Replay(match.Settings.Options, moves[:plies], nil)
	if err != nil {
		return nil, err
	}
	view := rooms.View{
		Code: match.Code, Settings: match.Settings, Phase: rooms.Finished, Seat: rules.Spectator, Players: match.Players,
		Match: match.Match, Plies: len(match.Moves), Status: rules.Status{Outcome: match.Outcome}, NoShow: match.NoShow,
	}
	view.Settings.Clock = rooms.TimeControl{}
	past := &rooms.Past{Plies: plies, Status: state.Status(), Board: state.View(rules.Hindsight), Around: around(match.Moves, plies)}
	if plies == len(match.Moves) && match.Outcome != nil {
		past.Status = view.Status
	}
	p.Model, p.toAct = roomview.New(v.Lang, view, past), state.Status().ToAct.List()
	own := slices.IndexFunc(match.Players, func(player rooms.Player) bool { return player.ID == v.ID && v.ID != "" })
	p.Scene.Heat, p.Scene.Hint, p.Scene.Turned, p.played = p.remark(plies).Heat, p.remark(plies).Better, own == 1, own >= 0
	if p.Board.Analysable {
		p.analysis = movetree.Address{
			Game: game, Options: match.Settings.Options, Names: p.Scene.Names, Result: match.Outcome,
			Root: movetree.Line(moves, p.review.Remarks), At: plies, Side: rules.Seat(max(own, 0)),
		}
	}
	if !whole {
		return p.live(), nil
	}
	return p.page(v), nil
}

// around returns the moves to list beside a position.
func around(moves []rooms.Move, plies int) []rooms.Move {
	end := min(len(moves), max(plies+mostListed/2, mostListed))
	return moves[max(0, end-mostListed):end]
}

// resumePath returns the path of the form for a new match from the position shown, or "" if the
// game or the position allows none.
func (p *position) resumePath() string {
	if p.Board.Resume == nil || len(p.toAct) == 0 {
		return ""
	}
	return paths.PlayFrom(p.Game, p.Board.Resume(p.BoardView), p.toAct[0])
}

// analysisPath returns "" if the game has no analysis board, or the match is too long for it. From a
// mistake it leads to the position before, and in a game of secrets from the end to the last guess.
func (p *position) analysisPath() string {
	address := p.analysis
	if address.Root == nil {
		return ""
	}
	if p.Scene.Hint != "" || len(p.toAct) == 0 && !address.Game.HasAnalyst() {
		address.At--
	}
	return pathIfItFits(address)
}

// retryPath returns "" unless the reader has played, and the coach has found a mistake of theirs.
func (p *position) retryPath() string {
	address := p.analysis
	address.At, address.Retry = 0, true
	if !p.played || p.review.Pending || address.Root == nil || !movetree.HasPuzzles(address.Root, address.Side) {
		return ""
	}
	return pathIfItFits(address)
}

func pathIfItFits(address movetree.Address) string {
	path, err := address.Path()
	if err != nil {
		return ""
	}
	return path
}
