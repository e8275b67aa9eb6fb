package presence

import (
	"time"

	"github.com/parlour/parlour/rooms/internal/cluster"
	"github.com/parlour/parlour/rooms/internal/storage"
)

// nodeState is a [cluster.Report] with its leases on this node's clock.
type nodeState struct {
	players    [2]playerState
	spectators int
	queued     string
	visited    bool
	chat       storage.Position
}

type playerState struct {
	guest     string
	connected bool
	leaseEnd  time.Time
}

// Report tells the other nodes who is here, whether or not that has changed. With asking set, they answer.
func (t *Tracker) Report(asking bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.report(asking)
}

// LoseNode forgets a silent node's spectators. Its players get time to come back.
func (t *Tracker) LoseNode(name string) {
	t.mu.Lock()
	lost, known := t.remote[name]
	for seat, player := range lost.players {
		if player.connected {
			lost.players[seat] = playerState{guest: player.guest, leaseEnd: time.Now().Add(ArrivalLease)}
		}
	}
	if known {
		t.remote[name] = nodeState{players: lost.players}
	}
	active := t.active()
	t.mu.Unlock()
	if known && active {
		t.room.PresenceChanged()
	}
}

func (t *Tracker) hear(report cluster.Report) {
	t.mu.Lock()
	node := nodeState{spectators: report.Spectators, queued: report.Queued, chat: report.Chat}
	for seat, player := range report.Players {
		node.players[seat] = playerState{guest: player.Guest, connected: player.Connected}
		if player.Connected {
			t.endLeases(player.Guest)
		} else if player.Lease != 0 {
			node.players[seat].leaseEnd = time.Now().Add(player.Lease)
		}
	}
	newChat := node.chat != t.chat && node.chat != t.remote[report.Node].chat
	if t.remote == nil {
		t.remote = map[string]nodeState{}
	}
	t.remote[report.Node], t.visited = node, t.visited || report.Visited
	if report.Asking {
		t.report(false)
	}
	active := t.active() // otherwise its first count will ask
	t.mu.Unlock()

	if active && newChat {
		t.room.ChatChanged()
	}
	if active {
		t.room.PresenceChanged()
	}
}

// The methods below need mu.

func (t *Tracker) local() nodeState {
	node := nodeState{spectators: t.localSpectators(), visited: t.visited, chat: t.chat}
	for seat, guest := range t.players {
		if guest != "" {
			node.players[seat] = playerState{guest, t.connections[guest] > 0, t.leases[guest]}
		}
	}
	for _, guest := range t.queue {
		if t.connections[guest] > 0 {
			node.queued += guest + " "
		}
	}
	return node
}

func (t *Tracker) reportChange() {
	if t.local() != t.reported {
		t.report(false)
	}
}

func (t *Tracker) report(asking bool) {
	if !t.active() {
		return
	}
	node := t.local()
	report := cluster.Report{Asking: asking, Spectators: node.spectators, Queued: node.queued, Visited: node.visited, Chat: node.chat}
	for seat, player := range node.players {
		report.Players[seat] = cluster.PlayerReport{Guest: player.guest, Connected: player.connected}
		if !player.connected && !player.leaseEnd.IsZero() {
			report.Players[seat].Lease = time.Until(player.leaseEnd) | 1 // zero would be no lease
		}
	}
	t.reported = node
	t.nodes.Report(t.code, report)
}
