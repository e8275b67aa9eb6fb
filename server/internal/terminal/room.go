package terminal

import (
	"crypto/rand"
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/tty"
)

const sayCommand = "/say"

// plainCommands are typed as a slash and their own name.
var plainCommands = []rooms.Kind{rooms.Resign, rooms.Draw, rooms.Takeback, rooms.Rematch, rooms.AnotherGame, rooms.Decline, rooms.Claim}

// roomPlace is a room, as a [place].
type roomPlace struct {
	session *session
	// state has no phase until the first one comes.
	state roomState
	// lastChat is the number of the last line of chat, by whether it is the spectators'.
	lastChat map[bool]int
	gone     rules.Seats
}

func (r *roomPlace) isKnown() bool { return r.state.Phase != "" }
func (r *roomPlace) next() string  { return r.state.Next }
func (r *roomPlace) isOver() bool  { return r.state.Phase == rooms.Closed || r.state.Next != "" }

func (r *roomPlace) isEarly() bool {
	return r.state.Seat.IsPlayer() && r.state.Outcome == nil && !r.state.ToAct.Has(r.state.Seat)
}

func (r *roomPlace) game() (string, rules.Options) { return r.state.Game, r.state.Options }

func (r *roomPlace) commands() (names, meanings []string) {
	names, meanings = []string{sayCommand[1:] + " …"}, []string{r.session.T("terminal.command.say")}
	if r.state.Seat.IsPlayer() {
		for _, kind := range plainCommands {
			names, meanings = append(names, string(kind)), append(meanings, r.session.T("terminal.command."+string(kind)))
		}
	}
	return names, meanings
}

func (r *roomPlace) move(text string) any {
	return r.stamped(rooms.Command{Kind: rooms.Play, Move: text})
}

func (r *roomPlace) command(name, rest string) any {
	switch kind := rooms.Kind(name); {
	case name == sayCommand[1:]:
		return r.stamped(rooms.Command{Kind: rooms.Chat, Text: rest})
	case kind == rooms.AnotherGame:
		return r.stamped(rooms.Command{Kind: kind, Game: rest})
	case rest == "" && slices.Contains(plainCommands, kind):
		return r.stamped(rooms.Command{Kind: kind})
	default:
		return nil
	}
}

func (r *roomPlace) stamped(command rooms.Command) rooms.Command {
	command.ID, command.Match, command.Turn = rand.Text(), r.state.Match, r.state.Turn
	return command
}

func (r *roomPlace) receive(kind string, message []byte) error {
	switch kind {
	case "state":
		return decode(message, r.onState)
	case "chat":
		return decode(message, r.onChat)
	case "presence":
		return decode(message, r.onPresence)
	default:
		return nil
	}
}

func (r *roomPlace) onState(next roomState) error {
	s, previous := r.session, r.state
	screen, err := contained(s.Lang, next.screen)
	if err != nil {
		return err
	}
	offered := previous.Offer != rooms.Offer{} && previous.Offer.By == previous.Seat
	sent, _ := s.pending.(rooms.Command)
	if offered && sent.Kind != rooms.Decline && next.Offer == (rooms.Offer{}) && next.Turn == previous.Turn && next.Last == previous.Last && previous.Offer.Kind != rooms.AnotherGame {
		s.say(tty.Strong, s.T("room.declined"))
	}
	r.state = next
	s.showScreen(screen, next.Match != previous.Match || next.Turn != previous.Turn)
	if previous.Phase == "" && !next.Seat.IsPlayer() {
		s.say(tty.Faint, s.T("room.you-watch"))
	}
	return nil
}

// onChat passes over the lines that come again on a new connection.
func (r *roomPlace) onChat(line rooms.ChatLine) error {
	if line.Number <= r.lastChat[line.Spectators] {
		return nil
	}
	r.lastChat[line.Spectators] = line.Number
	if phrase := "chat.phrase." + line.Phrase; r.session.Has(phrase) {
		line.Text = r.session.T(phrase)
	}
	r.session.print(tty.Strong.Line("<"+line.Name+"> ").Add(tty.Plain, line.Text))
	return nil
}

func (r *roomPlace) onPresence(presence struct{ Gone rules.Seats }) error {
	for _, seat := range presence.Gone.List() {
		if !r.gone[seat] && seat != r.state.Seat && int(seat) < len(r.state.Players) {
			r.session.say(tty.Faint, r.session.T("room.left", "name", r.state.Players[seat].Name))
		}
	}
	r.gone = presence.Gone
	return nil
}
