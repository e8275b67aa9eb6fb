package rooms

import (
	"context"

	"github.com/parlour/parlour/rooms/internal/cluster"
)

// Bus carries news between the nodes that share a store. It keeps nothing, and a message may be
// lost, so whatever travels by it must be recoverable from the store or by asking again.
// A topic is words of ASCII letters and digits, joined by dots.
type Bus interface {
	// Publish sends up to 512 KiB to the topic's subscribers on the other nodes, in the order of this
	// node's calls of Publish and Subscribe. It never blocks, and may keep the message.
	Publish(topic string, message []byte)
	// Subscribe calls hear with each message, one call at a time, and with nil when this node's link
	// has been restored. Neither Subscribe nor stop blocks, so a call may still come just after stop.
	Subscribe(topic string, hear func(message []byte)) (stop func())
}

// newsHandler is the hub as a [cluster.Handler], without adding to its exported methods.
type newsHandler struct{ *Hub }

func (h newsHandler) Receive(news cluster.News) {
	switch {
	case news.Room != nil:
		h.directory.Put(news.Room.Listing, news.Room.Attended, news.Room.Visited)
	case news.Results[1] != nil:
		h.results.Note(news.Results[0], news.Results[1])
	case news.Uptime != 0:
		h.clock.Sync(news.Node, news.Uptime, news.Running)
	case news.RollCall:
		h.sendUptime()
	case news.Renamed != "":
		h.tasks.Go(func() { h.guests.Reload(h.tasks.Context(), news.Renamed) })
	case news.SignedOut != "":
		h.signOut(news.SignedOut)
	case news.Deleted != "":
		h.forgetRoom(news.Deleted)
	case news.Erased:
		h.tasks.Go(func() {
			h.followErase(h.tasks.Context())
			h.nodes.RequestResync() // for what has been stored since
		})
	case news.Quiz != nil:
		h.quizzes.HearPresence(*news.Quiz)
	case news.Reactions != nil:
		h.rooms.HearReactions(*news.Reactions)
	case news.Announced != nil:
		h.listeners.announced(news.Node, news.Announced)
	}
}

func (h newsHandler) NodeLost(node string) {
	h.rooms.LoseNode(node)
	h.listeners.nodeLost(node)
}

func (h newsHandler) Resync(ctx context.Context) error {
	h.guests.ClearCache()
	open, err := h.readOpenRooms(ctx)
	if err != nil {
		return err
	}
	h.rooms.SetAlarms(open)
	// This comes first, or the roll call would put a deleted room back in every lobby.
	if err := h.forgetDeleted(ctx); err != nil {
		return err
	}
	if err := h.quizzes.Resync(ctx); err != nil {
		return err
	}
	h.results.Restart()
	h.nodes.Send(cluster.News{RollCall: true})
	h.rooms.AnswerRollCall(true)
	return nil
}

func (h newsHandler) AnswerRollCall() { h.rooms.AnswerRollCall(false) }

// Heartbeat carries the uptime during an outage. Otherwise each pulse sends it.
func (h newsHandler) Heartbeat() cluster.News {
	if h.Ready() == nil {
		return cluster.News{}
	}
	return h.uptimeNews()
}

func (h *Hub) sendUptime() { h.nodes.Send(h.uptimeNews()) }

func (h *Hub) uptimeNews() cluster.News {
	now, stopped := h.clock.Read()
	return cluster.News{Uptime: now, Running: !stopped}
}

// InCluster reports whether other nodes write to the hub's store.
func (h *Hub) InCluster() bool { return h.config.Bus != nil }
