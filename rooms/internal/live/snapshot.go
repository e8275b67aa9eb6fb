package live

import (
	"slices"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/guests"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rooms/internal/presence"
	"github.com/parlour/parlour/rooms/internal/uptime"
	"github.com/parlour/parlour/rules"
)

// Snapshot is a room at one instant. It never changes, and gives up its contents only as views.
type Snapshot struct {
	room    *fold.Room
	version int
	names   map[string]string // by guest id, as stored
	seated  [2]string         // the names of the room's players, as shown
	people  presence.Count
	chat    chat.Lines
	clock   *uptime.Clock
	house   *house.House
	faces   guests.Faces
	// audience is the latest batch, which may be of an earlier match, or nil.
	audience   *shownAudience
	commentary *commentary
	// handoverAt is when the table passes to the next in the queue, or zero.
	handoverAt time.Time
}

// commentary is worked out once for a position, and only if somebody watches it.
type commentary struct {
	once     sync.Once
	comments []rules.Comment
}

// SeatOf returns a guest's seat, or [rules.Spectator].
func (s *Snapshot) SeatOf(guest string) rules.Seat { return s.room.SeatOf(guest) }

// Game returns the name of the room's game.
func (s *Snapshot) Game() string { return s.room.Settings.Game }

// IsPlaying reports whether a guest sits at a match that is running.
func (s *Snapshot) IsPlaying(guest string) bool {
	return s.room.Phase == fold.Playing && s.SeatOf(guest).IsPlayer()
}

// Version rises when the match or a name changes, but not with presence or chat. It orders only
// the snapshots of one [Watch].
func (s *Snapshot) Version() int { return s.version }

// View returns what a player's seat may know. Any other seat gets a spectator's view.
func (s *Snapshot) View(seat rules.Seat) fold.View {
	view := s.room.View(seat, momentOf(s.clock, s.people))
	for seat := range view.Players {
		view.Players[seat].Name, view.Players[seat].Face = s.seated[seat], s.faces.Of(s.room.Players[seat])
	}
	s.name(view.Queue)
	s.name(view.NextPair)
	if !s.handoverAt.IsZero() {
		view.HandoverIn = max(time.Millisecond, time.Until(s.handoverAt))
	}
	s.showAudience(&view)
	view.Spectators, view.Chat = s.people.Spectators, s.chat.VisibleTo(view.Seat, s.room, s.speaker)
	view.Paused, view.ChatOff, view.Gentle = s.house.Paused, s.house.ChatOff, s.house.Gentle
	if view.Settings.Rival != "" {
		view.Rival = s.nameOf(view.Settings.Rival)
	}
	if view.Phase == fold.Finished && hasRemovedPlayer(s.room, s.house) {
		view.May = nil
	}
	return view
}

// CommentedView is [Snapshot.View] with the commentary, unless the seat is a player's.
func (s *Snapshot) CommentedView(seat rules.Seat) fold.View {
	view := s.View(seat)
	if c := s.commentary; !seat.IsPlayer() {
		c.once.Do(func() { c.comments = s.room.Commentary().Comments })
		view.Commentary = c.comments
	}
	return view
}

func (s *Snapshot) showAudience(view *fold.View) {
	shown, audience := s.audience, &view.Audience
	if shown == nil {
		return
	}
	if audience.Reactions = shown.Reactions; shown.match != view.Match {
		return
	}
	if view.Phase != fold.Playing || !view.Seat.IsPlayer() {
		audience.Split, audience.Sealed = shown.Split, shown.Sealed
	}
	if s.isJudged() {
		audience.Best, audience.Scorers = slices.Clone(shown.Best), shown.Scorers
		for i, best := range audience.Best {
			audience.Best[i].Name, audience.Best[i].Face = s.speaker(best.ID, best.Name)
		}
	}
}

// isJudged reports whether the latest batch has the spectators' points for the match as it has ended.
func (s *Snapshot) isJudged() bool {
	_, outcome := s.room.Ending(s.room.Matches())
	return outcome != nil && s.audience != nil && s.audience.outcome == outcome
}

// Next returns the code of the room that players and spectators have moved on to, or "".
func (s *Snapshot) Next() string { return s.room.Next() }

func (s *Snapshot) name(players []fold.Player) {
	for i, player := range players {
		players[i].Name, players[i].Face = s.speaker(player.ID, s.names[player.ID])
	}
}

// speaker returns what is shown of a guest.
func (s *Snapshot) speaker(guest, stored string) (name string, face int) {
	return s.shownName(guest, stored), s.faces.Of(guest)
}

// Result returns how the latest match ended, or nil if it has not. It runs none of the game's code.
func (s *Snapshot) Result() *fold.Result { return s.room.Result() }

func (s *Snapshot) nameOf(guest string) string { return s.shownName(guest, s.names[guest]) }

func (s *Snapshot) shownName(guest, stored string) string {
	return house.ShownName(s.house, guest, stored)
}

// Matches returns how many matches the room has begun.
func (s *Snapshot) Matches() int { return s.room.Matches() }

// SeatIn returns the seat that a guest had in one of the room's matches, or [rules.Spectator].
func (s *Snapshot) SeatIn(number int, guest string) rules.Seat {
	return fold.SeatAmong(s.room.PlayersIn(number), guest)
}

// Transcript returns one of the room's matches, finished or not.
func (s *Snapshot) Transcript(number int) (fold.Transcript, error) {
	return s.named(s.room.Transcript(number))
}

// Outline is [Snapshot.Transcript] without the moves and the board, for lists of matches.
func (s *Snapshot) Outline(number int) (fold.Transcript, error) {
	return s.named(s.room.Outline(number))
}

func (s *Snapshot) named(transcript fold.Transcript, err error) (fold.Transcript, error) {
	s.name(transcript.Players)
	return transcript, err
}

// Recall returns the latest match as a player's seat, or anyone else, knew it after some moves.
// It returns nil unless that is an earlier position than the present one.
func (s *Snapshot) Recall(seat rules.Seat, plies int) *fold.Past { return s.room.Recall(seat, plies) }

// attended reports whether any person with a seat is, or may be, in the room.
func (s *Snapshot) attended() bool {
	for seat, guest := range s.room.Players {
		if fold.IsPerson(guest) && s.people.GoneSince[seat].IsZero() {
			return true
		}
	}
	return false
}

// lobbyLine is what the lobby shows of a room, to tell when that changes.
type lobbyLine struct {
	phase          fold.Phase
	players, names [2]string
	attended       bool
}

func (s *Snapshot) lobbyLine() lobbyLine {
	return lobbyLine{s.room.Phase, s.room.Players, s.seated, s.attended()}
}

// momentOf leaves out the wall clock, which only entries need.
func momentOf(clock *uptime.Clock, people presence.Count) fold.Moment {
	now := fold.Moment{Queued: people.Queued}
	now.Uptime, now.Stopped = clock.Read()
	for seat, since := range people.GoneSince {
		if !since.IsZero() {
			now.Gone[seat], now.Absent[seat] = true, clock.RanSince(since)
		}
	}
	return now
}
