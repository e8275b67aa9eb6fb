// Package socket runs WebSockets: reading, writing, pings, deadlines and closing at a stop. What
// the messages mean is left to a [Feed]. An idle socket holds one goroutine with a small stack, and no buffer for messages.
//
// A socket has no queue. A reply is written before the next command is read, in one system call with the state
// that follows it, and a write has a deadline. Updates are written by a pool of goroutines that grows only
// while some of them are stuck on slow peers.
package socket

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/web/i18n"
)

const (
	maxMessage = 64 << 10
	// pingEvery is well under the minute after which proxies drop a quiet connection.
	pingEvery = 15 * time.Second
	// A peer is dropped when it has sent nothing, not even a pong, for readTimeout, or has taken
	// nothing for writeTimeout.
	readTimeout  = 4 * pingEvery
	writeTimeout = 10 * time.Second
)

// Feed is what a socket is connected to. A socket makes one call at a time, and an error closes it.
type Feed interface {
	// Receive acts on a message, which has been charged to the budget, and returns the reply along with any updates.
	// It must keep neither the message nor the socket.
	Receive(message []byte, isText bool, from *Socket) ([][]byte, error)
	// Updates returns the messages that bring the peer up to date, and counts them as sent.
	Updates() ([][]byte, error)
	// Close is the last call.
	Close()
}

// Urgent is a [Feed] whose updates may go before those of a crowd.
type Urgent interface{ IsUrgent() bool }

// Socket is one WebSocket. It has no queue: a reply is written before the next message is read,
// and updates are fetched only when they can be written. So a peer that reads slowly holds up only
// itself, costs no more memory than any other, and skips to the latest board.
type Socket struct {
	conn    *websocket.Conn
	raw     batchConn
	workers *workerPool
	stacks  *stackPool
	lang    *i18n.Lang

	// writing is held for every use of the feed and for the writes that follow from it.
	writing sync.Mutex
	feed    Feed // nil before the start and after the end
	behind  atomic.Bool
	urgent  atomic.Bool // as of the last updates

	// These belong to the reader.
	overBudget bool
	budget     Budget
	roundTrip  time.Duration

	heartbeat *time.Timer
	pingedAt  atomic.Pointer[time.Time]
}

// Lag returns how long the peer took to answer the latest ping.
func (c *Socket) Lag() time.Duration { return c.roundTrip }

// wake tells the socket that its feed has updates. It never blocks.
func (c *Socket) wake() {
	if c.behind.CompareAndSwap(false, true) {
		c.workers.add(c, c.urgent.Load())
	}
}

func (c *Socket) sendUpdates() {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.behind.Store(false)
	if c.feed != nil {
		feed, ok := c.feed.(Urgent)
		c.urgent.Store(ok && feed.IsUrgent())
		c.write(c.feed.Updates())
	}
}

// write needs the lock. A failure closes the connection, which ends the reader.
func (c *Socket) write(messages [][]byte, err error) {
	if len(messages) > 0 {
		_ = c.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	}
	for i, message := range messages {
		if err == nil {
			c.raw.batching.Store(i < len(messages)-1)
			err = c.conn.WriteMessage(websocket.TextMessage, message)
		}
	}
	if err != nil {
		_ = c.conn.Close()
	}
}

// untilPing gathers the pings of all sockets at ten instants a second. Waking an idle process costs
// more than a ping does.
func untilPing() time.Duration {
	const step = 100 * time.Millisecond
	return pingEvery - time.Duration(time.Now().UnixNano())%step
}

func (c *Socket) ping() {
	c.pingedAt.Store(new(time.Now()))
	if c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) == nil {
		c.heartbeat.Reset(untilPing())
	}
}

// run serves the peer until either side closes.
func (c *Socket) run(source Feed) {
	answerPing := c.conn.PingHandler()
	c.conn.SetPingHandler(func(data string) error {
		c.countControl()
		return answerPing(data)
	})
	c.conn.SetPongHandler(func(string) error {
		if at := c.pingedAt.Swap(nil); at != nil {
			c.roundTrip = time.Since(*at)
		}
		c.countControl()
		return c.conn.SetReadDeadline(time.Now().Add(readTimeout))
	})
	c.heartbeat = time.AfterFunc(untilPing(), c.ping)
	c.writing.Lock()
	c.feed = source
	c.writing.Unlock()
	c.stacks.run(func() {
		c.sendUpdates()
		c.ping() // the first move already needs the lag
	})

	for {
		_ = c.conn.SetReadDeadline(time.Now().Add(readTimeout))
		kind, message, err := c.conn.NextReader()
		if err != nil || c.receive(message, kind == websocket.TextMessage) != nil {
			break
		}
		c.pauseIfOverBudget()
	}

	_ = c.conn.Close()
	c.heartbeat.Stop()
	c.writing.Lock()
	c.feed = nil
	c.writing.Unlock()
}

// countControl charges for a ping or a pong of the protocol's own, which cannot be refused.
func (c *Socket) countControl() {
	c.Spend(1)
	c.pauseIfOverBudget()
}

// receive reads a message to its end, and only then borrows a stack, which a slow sender could otherwise hold.
func (c *Socket) receive(frames io.Reader, isText bool) error {
	message := readBuffers.Get().(*readBuffer)
	defer readBuffers.Put(message)
	if err := message.fill(frames); err != nil {
		return err
	}
	if message.Len() > maxMessage {
		c.refuseSize()
		return websocket.ErrReadLimit
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.feed == nil {
		return websocket.ErrCloseSent
	}
	c.stacks.run(func() { c.answer(message.Bytes(), isText) })
	return nil
}

// answer acts on a message, and needs the lock. Meanwhile nobody need be woken for updates, since it fetches them.
func (c *Socket) answer(message []byte, isText bool) {
	c.Spend(1 + len(message)/bytesPerToken)
	fetching := c.behind.CompareAndSwap(false, true)
	c.write(c.feed.Receive(message, isText, c))
	if fetching {
		c.behind.Store(false)
		c.write(c.feed.Updates())
	}
}

// refuseSize names the limit, which the library's own would not. It then reads on for a moment,
// since closing with data unread resets the connection, and the peer might never see why.
func (c *Socket) refuseSize() {
	const timeout, mostBytes = time.Second, 16 << 20
	reason := websocket.FormatCloseMessage(websocket.CloseMessageTooBig, c.lang.T("limits.message-too-large", "limit", maxMessage))
	_ = c.conn.WriteControl(websocket.CloseMessage, reason, time.Now().Add(timeout))
	_ = c.conn.SetReadDeadline(time.Now().Add(timeout))
	_, _ = io.CopyN(io.Discard, c.raw.Conn, mostBytes)
}

// closeForRestart lets a command under way be answered, and then asks the peer to come back soon.
func (c *Socket) closeForRestart() {
	const timeout = time.Second
	stalled := time.AfterFunc(timeout, func() { _ = c.conn.Close() })
	defer stalled.Stop()
	c.writing.Lock()
	defer c.writing.Unlock()
	c.feed = nil // a command that has been read already could no longer be answered
	message := websocket.FormatCloseMessage(websocket.CloseServiceRestart, "")
	_ = c.conn.WriteControl(websocket.CloseMessage, message, time.Now().Add(timeout))
	_ = c.conn.Close()
}
