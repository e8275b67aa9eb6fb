package rooms

import (
	"slices"

	"github.com/parlour/parlour/rooms/internal/chat"
	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/guests"
	"github.com/parlour/parlour/rooms/internal/house"
	"github.com/parlour/parlour/rooms/internal/live"
	"github.com/parlour/parlour/rooms/internal/quizzes"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rules"
)

// These names belong to this package's interface, and are defined in the parts that work on them.
// Each comment links to the definition, which has the fields and methods.

// Settings is what a room's creator chooses. See [fold.Settings].
type Settings = fold.Settings

// TimeControl is a room's clock. The zero value is no clock. See [fold.TimeControl].
type TimeControl = fold.TimeControl

// ParseTimeControl reads "300+2" (a bank, and what each move adds), "30/move" or "" (no clock).
// The numbers are seconds.
func ParseTimeControl(text string) (TimeControl, error) { return fold.ParseTimeControl(text) }

// Phase is how far a room has come. See [fold.Phase].
type Phase = fold.Phase

// A room is Waiting until its seats are taken, and then Playing and Finished by turns, once for
// each match. A room that is given up while Waiting, or that the host shuts, is Closed.
const (
	Waiting  = fold.Waiting
	Playing  = fold.Playing
	Finished = fold.Finished
	Closed   = fold.Closed
)

// Pairing says whether a room was made by quick pairing. See [fold.Pairing].
type Pairing = fold.Pairing

// A room paired for AnyGame changes to the game that the second player asks for.
const (
	ThisGame = fold.ThisGame
	AnyGame  = fold.AnyGame
)

// Watch is one connection to a room. While it is open, its guest is present there. See [live.Watch].
type Watch = live.Watch

// Command is a guest's request to a room. See [fold.Command].
type Command = fold.Command

// Kind is what a command asks for. See [fold.Kind].
type Kind = fold.Kind

// The commands. Draw, Takeback and Rematch make an offer, or accept the opponent's; Decline
// turns one down or withdraws it. Claim takes the win from an opponent who has gone, Cancel
// closes a room that is still waiting, and AddBot gives its free seat to a bot.
const (
	Play     = fold.Play
	Resign   = fold.Resign
	Draw     = fold.Draw
	Takeback = fold.Takeback
	Rematch  = fold.Rematch
	Decline  = fold.Decline
	Claim    = fold.Claim
	Cancel   = fold.Cancel
	AddBot   = fold.AddBot
	Chat     = fold.Chat
)

// AnotherGame offers the opponent a different game in a new room, or accepts their offer. PlayNext
// passes the table to the next in the queue at once, and Decline without an offer holds that back.
const (
	AnotherGame = fold.AnotherGame
	PlayNext    = fold.PlayNext
)

// The spectators' commands. Queue is to play the winner.
const (
	Predict     = fold.Predict
	SealedGuess = fold.SealedGuess
	React       = fold.React
	Queue       = fold.Queue
	Unqueue     = fold.Unqueue
)

// Audience is what the spectators of a match have done. See [fold.Audience].
type Audience = fold.Audience

// Burst is the reactions of one moment. See [fold.Burst].
type Burst = fold.Burst

// Reactions names the reactions, in the order of a [Burst]'s counts.
func Reactions() []string { return slices.Clone(fold.Reactions[:]) }

// Spectator is how one spectator did in a match that is over. See [fold.Spectator].
type Spectator = fold.Spectator

// Picks is what one spectator has said of a match. See [fold.Picks].
type Picks = fold.Picks

// Own is what concerns one spectator alone. See [live.Own].
type Own = live.Own

// The codes of the refusals that callers act on. See [rules.CodeOf].
const (
	RefusalNoRoom       = fold.RefusalNoRoom
	RefusalRoomFull     = fold.RefusalRoomFull
	RefusalRoomClosed   = fold.RefusalRoomClosed
	RefusalSeatReserved = fold.RefusalSeatReserved
)

// Snapshot is a room at one instant. It gives up its contents only as views. See [live.Snapshot].
type Snapshot = live.Snapshot

// View is all that one seat, or a spectator, may know of a room. See [fold.View].
type View = fold.View

// Player is whoever has a seat. See [fold.Player].
type Player = fold.Player

// Move is a move as the viewer may read it. See [fold.Move].
type Move = fold.Move

// Offer is a Draw, Takeback, Rematch or AnotherGame that one player has proposed. See [fold.Offer].
type Offer = fold.Offer

// Score counts a room's matches. See [fold.Score].
type Score = fold.Score

// Transcript is a match from its first move. See [fold.Transcript].
type Transcript = fold.Transcript

// Past is an earlier position of a match, as one viewer knew it then. See [fold.Past].
type Past = fold.Past

// Result is how a match ended. See [fold.Result].
type Result = fold.Result

// ReasonCalledOff ends a match that does not count.
const ReasonCalledOff = fold.ReasonCalledOff

// ChatLine is something said in a room. See [fold.ChatLine].
type ChatLine = fold.ChatLine

const (
	// MaxChat is the longest line of chat, in characters as a reader counts them.
	MaxChat = chat.MaxLength
	// KeptLines is the length of a stream of chat.
	KeptLines = chat.KeptLines
)

// Phrases returns the quick phrases, which each reader sees in their own language.
func Phrases() []string { return chat.Phrases() }

// Guest is a person or a program. See [storage.Guest].
type Guest = storage.Guest

// TokenHash is the SHA-256 of a guest's token. See [storage.TokenHash].
type TokenHash = storage.TokenHash

// List is one of the host's named lists of secrets. Its fields are at [house.List].
type List = house.List

// MaxName is the longest name, in characters as a reader counts them.
const MaxName = guests.MaxName

// Faces is how many faces a guest can choose from. They are numbered from 1.
const Faces = guests.FaceCount

// BotGuest returns the guest id of the bot of a level.
func BotGuest(level rules.Level) string { return fold.BotGuest(level) }

// IsBot reports whether a guest id is a bot's.
func IsBot(guest string) bool { return fold.IsBot(guest) }

// House is what the host has decided for the whole server. See [house.House].
type House = house.House

// Listing is a room's line in the index. See [fold.Listing].
type Listing = fold.Listing

// Position is a place in one journal. Positions rise, perhaps with gaps; 0 is the start. See [storage.Position].
type Position = storage.Position

// Record is one entry of a journal. See [storage.Record].
type Record = storage.Record

var (
	// ErrConflict means that a journal did not end where an append expected it to.
	ErrConflict = storage.ErrConflict
	// ErrNotFound means that there is no such guest.
	ErrNotFound = storage.ErrNotFound
)

// These are the reasons for an outage that a store can name.
var (
	ErrDiskFull = storage.ErrDiskFull
	ErrReadOnly = storage.ErrReadOnly
	ErrNoQuorum = storage.ErrNoQuorum
)

// Quizzes is a hub's quizzes. Its methods are those of [quizzes.Quizzes], and its values are in package quiz.
type Quizzes = quizzes.Quizzes

// QuizWatch is one connection to a quiz. Its methods are those of [quizzes.Watch].
type QuizWatch = quizzes.Watch
