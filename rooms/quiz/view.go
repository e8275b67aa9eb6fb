package quiz

import (
	"time"

	"github.com/parlour/parlour/rules"
)

// Phase is how far a quiz has come.
type Phase string

// A quiz gathers, goes through Setting, Guessing and Revealing for each round, and finishes.
const (
	Gathering Phase = "gathering"
	Setting   Phase = "setting"
	Guessing  Phase = "guessing"
	Revealing Phase = "reveal"
	Finished  Phase = "finished"
)

// Role is a guest's part in the current round.
type Role string

// A Watcher has not joined, or plays from the next round.
const (
	GuesserRole Role = "guesser"
	SetterRole  Role = "setter"
	WatcherRole Role = "watcher"
)

// Person is a guest, under the name that everybody sees.
type Person struct {
	Guest string `json:"guest"`
	Name  string `json:"name"`
	Face  int    `json:"-"`
}

// Summary is a quiz as a lobby lists it.
type Summary struct {
	Code   string
	Phase  Phase
	Leader Person
	// Round is 0 while the quiz gathers.
	Round, Rounds int
	Players       int
	// Locked admits no more players, and Paused is the leader's doing.
	Unlisted, Locked, Paused bool
	// Attended says that the leader or a player is connected, on any node.
	Attended bool
	Created  time.Time
}

// Overview is all that anybody may know of a quiz, apart from the [Race]. Its readers share one
// until it changes, so they may compare pointers, and must change nothing in it.
type Overview struct {
	Summary
	// Programme is the rounds, without their secrets.
	Programme []Round
	// Current is the round being played or revealed, and is zero in the other phases. FirstOfGame says
	// that no round before it had its game.
	Current     Round
	FirstOfGame bool
	// Setter gave the secret, or is asked for it. It is zero for the house. SecretSet says that there is
	// a secret, and Replaced that the house has stood in for a guest.
	Setter              Person
	SecretSet, Replaced bool
	// Board is the game's view before any guess, and at the reveal also has the secret.
	Board any
	// Rolls holds chance's moves in this round, out of RollLimit. One is "" if nobody had bet.
	Rolls     []string
	RollLimit int
	// Standings has every player, the best first, and in order of arrival where they are level.
	Standings []Standing
	// Reveal is nil in any other phase.
	Reveal *Reveal
	// LeaderGone lets any player start or resume. Cancelled says that the quiz was ended early.
	LeaderGone, Cancelled bool
	// Gentle is the host's wish for pictures that suit children.
	Gentle bool
	// Next is the code of the quiz that the players have gone on to.
	Next string
}

// Standing is one player's total. Players who are level share a rank.
type Standing struct {
	Rank int `json:"rank"`
	Person
	Points int `json:"points"`
	// Gained and RankBefore are as of the latest reveal.
	Gained     int `json:"gained"`
	RankBefore int `json:"rankBefore"`
}

// Mark is what one attempt earned.
type Mark struct {
	// Place counts from 1 through the solvers and then the others. Attempts that are alike share one.
	Place int `json:"place"`
	Person
	Solved  bool `json:"solved"`
	Guesses int  `json:"guesses"`
	Points  int  `json:"points"`
}

// Reveal is how a round went.
type Reveal struct {
	// Attempts has everybody who guessed, the best first.
	Attempts []Attempt
	// Solvers is out of Guessers, who are those who guessed or were connected.
	Solvers, Guessers int
	SetterPoints      int
}

// Attempt is one guesser's round, once it has been revealed.
type Attempt struct {
	Mark
	Moves []Move
	// Match is where the moves led.
	Match rules.Attempt
}

// Move is a guess with its answer, or one of chance's moves that settled a bet.
type Move struct {
	By     rules.Seat `json:"seat"`
	Text   string     `json:"move"`
	Answer string     `json:"answer"`
	// Roll is which of the round's rolls it belongs to, from 0.
	Roll int `json:"-"`
}

// Race is the guessers' progress, as counts. It is renewed a few times a second at most, and shared
// as an [Overview] is.
type Race struct {
	// Lanes is in order of arrival, which gives nothing away.
	Lanes    []Lane
	Finished int
}

// Lane is one guesser in a [Race].
type Lane struct {
	Person
	Guesses int `json:"guesses"`
	// Lives is -1 if there is no limit.
	Lives int `json:"lives"`
	// Finished says that they have nothing more to do, at least until the next roll.
	Finished bool `json:"finished"`
}

// View is a quiz as one guest may know it.
type View struct {
	*Overview
	// Race is nil unless the phase is Guessing.
	Race *Race
	// Left is the time until the phase ends, out of Length. Stopped says that it does not run.
	Left, Length time.Duration
	Stopped      bool

	Role Role
	// Removed says that the leader has removed the guest.
	Joined, Leads, Removed bool
	// Standing is zero unless the guest has joined. Mark is nil except at the reveal of a round in which
	// they guessed, and Progress is what it was given for.
	Standing Standing
	Mark     *Mark
	Progress rules.Progress

	// Seat and Status are those of the guest's own match, and Own is its view. Until the reveal, that
	// holds the secret only for whoever set it, even if the match is over. A watcher's is Board.
	Seat   rules.Seat
	Status rules.Status
	Own    any
	Moves  []Move
	// ToAct says that the guest may move, with this Turn.
	ToAct bool
	Turn  int
}

// Results is a quiz's outcome so far.
type Results struct {
	Standings []Standing    `json:"standings"`
	Rounds    []RoundResult `json:"rounds"`
}

// RoundResult is a round that has been revealed. Its Setter is who did set, and its Secret is theirs.
type RoundResult struct {
	Number int `json:"round"`
	Round
	// SetBy is nil for the house.
	SetBy        *Person  `json:"setBy"`
	SetterPoints int      `json:"setterPoints"`
	Rolls        []string `json:"rolls,omitempty"`
	// Attempts has everybody who guessed, the best first.
	Attempts []Mark `json:"attempts"`
}
