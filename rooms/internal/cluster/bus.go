package cluster

import (
	"crypto/rand"
	"encoding/json"
	"sync"
	"time"

	"github.com/parlour/parlour/rooms/internal/task"
)

const (
	newsTopic       = "hubs"
	roomTopicPrefix = "room."

	// A node that misses more than missedHeartbeats is taken to have gone.
	heartbeatEvery   = time.Second
	missedHeartbeats = 5
	// startWait is how long a new node waits to hear the others' clocks.
	startWait  = 250 * time.Millisecond
	answerTime = time.Second
)

// Bus is rooms.Bus.
type Bus interface {
	Publish(topic string, message []byte)
	Subscribe(topic string, hear func(message []byte)) (stop func())
}

// busNodes is the nodes at the other ends of a bus.
type busNodes struct {
	bus   Bus
	store Store
	id    string
	// missed is raised when news may have been lost, and rollCall by another node's roll call.
	missed, rollCall task.Signal

	mu    sync.Mutex
	sent  uint64
	peers map[string]*peer
}

type peer struct {
	number uint64 // of its last message
	silent int    // for how many heartbeats
}

// OnBus returns the nodes that share a bus and a store.
func OnBus(bus Bus, store Store) Nodes {
	return &busNodes{
		bus: bus, store: store, id: rand.Text()[:12],
		missed: task.NewSignal(), rollCall: task.NewSignal(), peers: map[string]*peer{},
	}
}

// Start returns once the other nodes have had the chance to tell the time. No resync comes
// before that, since it wakes rooms.
func (n *busNodes) Start(tasks *task.Group, handler Handler) {
	unsubscribe := n.bus.Subscribe(newsTopic, func(message []byte) { n.receive(message, handler) })
	n.Send(News{RollCall: true})
	tasks.Go(func() {
		for tasks.Sleep(heartbeatEvery) {
			n.Send(handler.Heartbeat())
			for _, node := range n.dropSilent() {
				n.lose(node, handler)
			}
		}
		unsubscribe()
		n.Send(News{Leaving: true})
	})
	tasks.Sleep(startWait)
	tasks.Go(func() { n.repair(tasks, handler) })
}

func (n *busNodes) Send(news News) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.sent++
	news.Node, news.Number = n.id, n.sent
	n.publish(newsTopic, news)
}

func (n *busNodes) RequestResync() { n.missed.Raise() }

func (n *busNodes) Report(code string, report Report) {
	report.Node = n.id
	n.publish(roomTopicPrefix+code, report)
}

func (n *busNodes) publish(topic string, message any) {
	if data, err := json.Marshal(message); err == nil { // the messages hold nothing that could fail
		n.bus.Publish(topic, data)
	}
}

// SubscribeRoom ignores the nil message of a restored link, which leads to a roll call anyway.
func (n *busNodes) SubscribeRoom(code string, hear func(Report)) (stop func()) {
	return n.bus.Subscribe(roomTopicPrefix+code, func(message []byte) {
		var report Report
		if json.Unmarshal(message, &report) == nil {
			hear(report)
		}
	})
}

func (*busNodes) AnswerTime() time.Duration { return answerTime }

func (n *busNodes) receive(message []byte, handler Handler) {
	var news News
	if json.Unmarshal(message, &news) != nil { // also the nil message of a restored link
		n.missed.Raise()
		return
	}
	if !n.count(&news) {
		n.missed.Raise()
	}
	handler.Receive(news)
	switch {
	case news.Leaving:
		n.lose(news.Node, handler)
	case news.RollCall:
		n.rollCall.Raise()
	}
}

// count notes a message, and reports whether it is the next from its node.
func (n *busNodes) count(news *News) (inOrder bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	before := n.peers[news.Node]
	n.peers[news.Node] = &peer{number: news.Number}
	if news.Leaving {
		delete(n.peers, news.Node)
	}
	return before == nil && news.Number == 1 || before != nil && news.Number == before.number+1
}

// dropSilent counts a heartbeat against every node, and forgets and returns those that have missed too many.
func (n *busNodes) dropSilent() (lost []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for node, p := range n.peers {
		if p.silent++; p.silent > missedHeartbeats {
			lost = append(lost, node)
			delete(n.peers, node)
		}
	}
	return lost
}

// lose resyncs, so that this node wakes the rooms that were left to the other.
func (n *busNodes) lose(node string, handler Handler) {
	handler.NodeLost(node)
	n.missed.Raise()
}

// repair does the work that news calls for, away from the bus's goroutine.
func (n *busNodes) repair(tasks *task.Group, handler Handler) {
	for {
		select {
		case <-n.missed:
			if handler.Resync(tasks.Context()) != nil && tasks.Sleep(task.RetryAfter) {
				n.missed.Raise()
			}
		case <-n.rollCall:
			handler.AnswerRollCall()
		case <-tasks.Context().Done():
			return
		}
	}
}
