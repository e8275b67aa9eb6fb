// Package cluster is a hub's link to the other nodes that share its store. The hub talks to them only
// through [Nodes], and a lone server has [Lone].
//
// The store orders all that matters. The messages here only keep the nodes' lobbies, clocks, names
// and presence current. They may be lost, and a node that may have missed some reads the store again.
// Nodes of different releases ignore the fields that they lack.
//
// What becomes of a lost message:
//
//   - The lobby, results and new names go to every node, numbered. After a gap, or 5 s of a node's silence, the
//     others read the open rooms again and call the roll, which repeats who is connected to a room.
//   - Who is connected to a quiz, the first 256 guests in the lobby, and the uptime are told every second. Each
//     node keeps the furthest uptime, so wall clocks need not agree.
//   - A transfer's code, its sign-out, and a link for another device, which holds the guest's token, are not
//     repeated. A transfer is also in the journals of the guest's open rooms. A removal and a challenge are
//     stored.
//   - After a gap, a node drops the rooms and settings that an erase has taken. If the host had changed no
//     setting, it keeps its tournaments until it next writes one. An erase deletes the guests first, and a node
//     that has opened a room or a quiz deletes it again if its guest has gone.
//
// A node follows a room while somebody there uses it, and for two minutes more, and reads it again before it
// refuses a command, since it may be behind. Every node also follows the tables of a running tournament, and
// every unfinished quiz with all its players' guesses.
//
// Two guests who ask two nodes for an opponent at once, or challenge one guest, would each open a room. So each
// such room is also added to one short stream, which puts them in order, and the later guest gives theirs up.
// That stream is the store's chat _wishes, since a journal would grow without end.
package cluster

import (
	"context"
	"encoding/json"
	"time"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rooms/internal/task"
)

// Nodes is the other nodes. Only Start and Enqueue block.
type Nodes interface {
	// Start passes their news to a handler until the group stops.
	Start(tasks *task.Group, handler Handler)
	// Send tells all of them some news.
	Send(News)
	// RequestResync has the handler resync soon. Resyncs run one at a time, so the last read wins.
	RequestResync()
	// SubscribeRoom calls hear with their reports on a room, and Report sends this node's.
	SubscribeRoom(code string, hear func(Report)) (stop func())
	Report(code string, report Report)
	// AnswerTime is how long they may take to answer a report that asks. It is 0 if there are none.
	AnswerTime() time.Duration
	// Enqueue puts a room that waits for an opponent in an order that all nodes agree on, and returns
	// the few that came just before it.
	Enqueue(ctx context.Context, code string) (earlier []string, err error)
}

// Handler is the hub's side of the link.
type Handler interface {
	// Receive takes one message at a time, and does no I/O, so that it never holds up the bus.
	Receive(News)
	// NodeLost is called for a node that has stopped or fallen silent.
	NodeLost(node string)
	// Resync reads from the store what lost news would have told. It is tried until it returns nil.
	Resync(context.Context) error
	// AnswerRollCall sends the news and the report of each room in memory.
	AnswerRollCall()
	// Heartbeat returns the news to send each second, which may be empty.
	Heartbeat() News
}

// Lone is the [Nodes] of a server that has its store to itself.
var Lone Nodes = lone{}

type lone struct{}

func (lone) Start(*task.Group, Handler)                        {}
func (lone) Send(News)                                         {}
func (lone) RequestResync()                                    {}
func (lone) SubscribeRoom(string, func(Report)) func()         { return func() {} }
func (lone) Report(string, Report)                             {}
func (lone) AnswerTime() time.Duration                         { return 0 }
func (lone) Enqueue(context.Context, string) ([]string, error) { return nil, nil }

// News is a message to every node. Send fills in Node and Number, and the sender sets one other thing.
type News struct {
	Node string `json:"node"`
	// Number counts a node's messages, so that a loss shows.
	Number uint64 `json:"number"`
	// Uptime is sent once the store has answered or the clock has stepped back, so a node that has
	// yet to notice an outage cannot undo another's refund.
	Uptime  time.Duration `json:"uptime,omitempty"`
	Running bool          `json:"running,omitempty"`
	Leaving bool          `json:"leaving,omitempty"`
	// RollCall asks every node for its uptime, and for the rooms that it has in memory.
	RollCall bool      `json:"rollCall,omitempty"`
	Room     *RoomNews `json:"room,omitempty"`
	// Results holds a room's result before and after an entry.
	Results   [2]*fold.Result `json:"results,omitzero"`
	Renamed   string          `json:"renamed,omitempty"`
	SignedOut string          `json:"signedOut,omitempty"`
	Deleted   string          `json:"deleted,omitempty"`
	Erased    bool            `json:"erased,omitempty"`
	Quiz      *QuizPresence   `json:"quiz,omitempty"`
	Reactions *Reactions      `json:"reactions,omitempty"`
	// Announced is for the hubs' listeners.
	Announced json.RawMessage `json:"announced,omitempty"`
}

// Reactions is what a room's spectators on one node have sent since its last batch.
type Reactions struct {
	Code   string              `json:"code"`
	Counts fold.ReactionCounts `json:"counts"`
}

// QuizPresence is who takes part in a quiz through one node. It is sent each second, so a loss does no harm.
type QuizPresence struct {
	Code   string   `json:"code"`
	Guests []string `json:"guests"`
}

// RoomNews is a room as the directory needs it.
type RoomNews struct {
	Listing fold.Listing `json:"listing"`
	// Attended says that a player is in the room, and Visited that one has come and gone.
	Attended bool `json:"attended,omitempty"`
	Visited  bool `json:"visited,omitempty"`
}

// Report is who is connected to a room on one node. It holds for as long as that node is heard from,
// so a quiet room sends nothing.
type Report struct {
	Node string `json:"node"`
	// Asking has every other node report, too.
	Asking     bool            `json:"asking,omitempty"`
	Players    [2]PlayerReport `json:"players"`
	Spectators int             `json:"spectators,omitempty"`
	Visited    bool            `json:"visited,omitempty"`
	// Queued holds the connected guests of the room's queue, each followed by a space.
	Queued string `json:"queued,omitempty"`
	// Chat is where the room's chat ends, so that a new line shows.
	Chat storage.Position `json:"chat,omitempty"`
}

// PlayerReport is a player who is connected, or has a lease, or neither.
type PlayerReport struct {
	Guest     string `json:"guest,omitempty"`
	Connected bool   `json:"connected,omitempty"`
	// Lease is the time that is left, since the nodes' wall clocks may differ.
	Lease time.Duration `json:"lease,omitempty"`
}
