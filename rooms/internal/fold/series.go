package fold

import (
	"errors"
	"slices"

	"github.com/parlour/parlour/rules"
)

// A room leads on to another in three steps, for a new game as for a new opponent. It stores its
// sequel, the sequel's room is opened, and it stores that it has moved on. Only then are its players
// and spectators told the new code. A crash between the steps leaves the next one due.

// Sequel is the room that follows another.
type Sequel struct {
	// Code is drawn by whoever stores the entry.
	Code     string    `json:"code"`
	Players  [2]string `json:"players"`
	Settings Settings  `json:"settings"`
	Series   Series    `json:"series"`
}

// Series is what a room takes over from the one before it.
type Series struct {
	From   string   `json:"from"`
	Score  Score    `json:"score,omitzero"`
	Queue  []string `json:"queue,omitempty"`
	Holder string   `json:"holder,omitempty"`
	Streak int      `json:"streak,omitempty"`
}

// series is the part of a room that concerns the next one. Copies of a room share it.
type series struct {
	// Series is as the room began, but for the queue.
	Series
	// joiners has a guest for each time that they have joined the queue during this match.
	joiners []string
	// held says that a player has stopped the table from passing on unasked after this match.
	held    bool
	sequel  *Sequel
	movedOn bool
}

var noSeries = &series{}

// Next returns the code of the room that this one has moved on to, or "".
func (r *Room) Next() string {
	if !r.series.movedOn {
		return ""
	}
	return r.series.sequel.Code
}

func (r *Room) continuation(seat rules.Seat, players [2]string, settings Settings, score Score, now Moment) *Entry {
	settings.Bot, settings.Pairing, settings.Rival, settings.ByLink = "", "", "", false
	waiting := slices.DeleteFunc(slices.Clone(r.Queue()), func(guest string) bool { return SeatAmong(players, guest).IsPlayer() })
	next := &Sequel{Players: players, Settings: settings, Series: Series{From: r.Code, Score: score, Queue: waiting}}
	if holder, wins := r.Streak(); SeatAmong(players, holder).IsPlayer() {
		next.Series.Holder, next.Series.Streak = holder, wins
	}
	e := now.entry(continued, seat)
	e.Sequel = next
	return e
}

// decideAnotherGame offers a game, or accepts the one on offer if the command names no other.
func (r *Room) decideAnotherGame(seat rules.Seat, name string, now Moment) (*Entry, error) {
	open := r.offers.open
	accepts := open.Kind == AnotherGame && open.By != seat && (name == "" || name == open.Game)
	if accepts {
		name = open.Game
	} else if name == "" {
		return nil, rules.Refuse(RefusalNoOffer)
	}
	settings, err := r.settingsFor(name)
	if err != nil {
		return nil, err
	}
	if !accepts {
		return r.decideOffer(Offer{Kind: AnotherGame, By: seat, Game: settings.Game}, now)
	}
	score := Score{Wins: [2]int{r.score.Wins[1], r.score.Wins[0]}, Draws: r.score.Draws}
	return r.continuation(seat, [2]string{r.Players[1], r.Players[0]}, settings, score, now), nil
}

// settingsFor keeps the room's clock and listing, and gives a game the defaults that are fair to both seats.
func (r *Room) settingsFor(name string) (Settings, error) {
	game, err := r.games.Find(name)
	if err != nil {
		return Settings{}, err
	}
	settings := Settings{Game: name, Options: EvenOptions(game, nil), Clock: r.Settings.Clock, Listed: r.Settings.Listed}
	settings.Bot = max(BotLevel(r.Players[0]), BotLevel(r.Players[1]))
	if settings, _, err = Resolve(settings, r.games); err == nil && game.Players(settings.Options) == 1 {
		err = rules.Refuse("solo-room")
	}
	return settings, err
}

// DecideSequel creates the room that follows another, unless it exists. It returns [ErrCodeTaken]
// for any other room.
func (r *Room) DecideSequel(sequel *Sequel, now Moment) (*Entry, error) {
	switch {
	case !r.Exists():
		e := Creation(sequel.Players[0], 0, sequel.Players[1], sequel.Settings, now)
		e.Series = &sequel.Series
		return e, nil
	case r.series.From != sequel.Series.From:
		return nil, ErrCodeTaken
	default:
		return nil, nil
	}
}

// DecideMovedOn follows an attempt to open a sequel. If its code was taken, it is stored again without one.
func (r *Room) DecideMovedOn(sequel *Sequel, taken bool, now Moment) (*Entry, error) {
	if due := r.Due().Sequel; due == nil || due.Code != sequel.Code {
		return nil, nil
	}
	if !taken {
		return now.entry(movedOn, rules.Nobody), nil
	}
	e := now.entry(continued, rules.Nobody)
	e.Sequel = new(*sequel)
	e.Sequel.Code = ""
	return e, nil
}

func (r *Room) changeSeries(e *Entry) error {
	s := new(*r.series)
	switch r.series = s; {
	case e.Kind == queued:
		s.Queue, s.joiners = append(slices.Clip(s.Queue), e.Guest), append(s.joiners, e.Guest)
	case e.Kind == unqueued:
		s.Queue = slices.DeleteFunc(slices.Clone(s.Queue), func(guest string) bool { return guest == e.Guest })
	case e.Kind == held:
		s.held = true
	case e.Kind == rematched:
		s.held, s.joiners = false, nil
	case e.Kind == continued && e.Sequel != nil:
		s.sequel, r.offers = e.Sequel, r.offers.cleared()
	case e.Kind == movedOn && s.sequel != nil:
		s.movedOn = true
	default:
		return errors.New("the entry lacks its sequel")
	}
	return nil
}
