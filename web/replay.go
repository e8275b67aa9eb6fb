package web

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/tty"
)

// recordedWinners reads the result in a replay's address. It stands where the moves end nothing,
// as after a resignation.
var recordedWinners = map[string]rules.Seat{"0": 0, "1": 1, "draw": rules.Nobody}

// ReadReplay reads a match out of the query of a replay's address, and checks it against the rules.
func ReadReplay(lang *i18n.Lang, game *rules.Game, query url.Values) (rooms.Transcript, error) {
	const longestName = 80
	given := rules.Options{}
	for _, option := range game.Options() {
		given[option.Name] = query.Get(option.Name)
	}
	state, options, err := game.Start(given)
	if err != nil {
		return rooms.Transcript{}, err
	}
	match := rooms.Transcript{Settings: rooms.Settings{Game: game.Name(), Options: options}}
	var names [2]string
	copy(names[:], query["name"])
	for seat := range rules.Seat(game.Players(options)) {
		name := cmp.Or(tty.Plain.Line(fmt.Sprintf("%.*s", longestName, names[seat])).Render(false), lang.T("replay.player", "n", int(seat)+1))
		match.Players = append(match.Players, rooms.Player{Name: name})
	}
	for i, text := range query["m"] {
		by := append(state.Status().ToAct.List(), rules.Chance)[0]
		var played rules.Played
		if state, played, err = state.Play(by, text); err != nil {
			return rooms.Transcript{}, err
		}
		match.Moves = append(match.Moves, rooms.Move{Number: i + 1, By: by, Text: played.Move, Answer: played.Answer})
	}
	match.Outcome = state.Status().Outcome
	if winner, given := recordedWinners[query.Get("result")]; given && match.Outcome == nil {
		match.Outcome = &rules.Outcome{Winner: winner, Reason: "recorded"}
	}
	return match, nil
}

// ReplayPage shows a match that is no longer being played, with its secrets, after some of its
// moves, and with the coach's remarks unless they are nil. With whole unset it is only the part
// that changes from move to move.
func ReplayPage(v Visit, match rooms.Transcript, remarks []rules.Remark, plies int, whole bool) (templ.Component, error) {
	plies = min(max(plies, 0), len(match.Moves))
	state, _, err := designOf(match.Settings.Game).Game.Start(match.Settings.Options)
	for _, move := range match.Moves[:plies] {
		if err == nil {
			state, _, err = state.Play(move.By, move.Text)
		}
	}
	if err != nil {
		return nil, err
	}
	view := rooms.View{
		Code: match.Code, Settings: match.Settings, Phase: rooms.Finished, Seat: rules.Spectator, Players: match.Players,
		Match: match.Match, Plies: len(match.Moves), Status: rules.Status{Outcome: match.Outcome},
	}
	view.Settings.Clock = rooms.TimeControl{}
	past := &rooms.Past{Plies: plies, Status: state.Status(), Board: state.View(rules.Hindsight), Around: match.Moves}
	if plies == len(match.Moves) && match.Outcome != nil {
		past.Status = view.Status
	}
	t := newTable(v.Lang, view, past)
	t.replay, t.remarks, t.resumable = true, remarks, state.Status().Outcome == nil
	t.scene.Heat = t.remark(plies + 1).Heat
	if !whole {
		return t.drawReplay(), nil
	}
	return replayPage(v, t), nil
}

// resumePath returns the form for a match that starts from the position shown, if the game has that.
func (t *table) resumePath() string {
	if t.design.Resume == nil || !t.resumable {
		return ""
	}
	query := url.Values{}
	for name, value := range t.design.Resume(t.board) {
		query.Set(name, value)
	}
	return gamePath(t.game) + "?" + query.Encode()
}
