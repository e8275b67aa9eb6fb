package server

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

const (
	// pingEvery is well under the minute after which proxies drop a quiet connection.
	pingEvery = 15 * time.Second
	// A peer is dropped when it has sent nothing, not even a pong, for readTimeout, or has taken
	// nothing for writeTimeout.
	readTimeout  = 4 * pingEvery
	writeTimeout = 10 * time.Second
)

// feed is what a socket is connected to. A socket makes one call at a time.
type feed interface {
	// news returns the messages that bring the peer up to date, and takes them as sent.
	news() ([][]byte, error)
	// receive acts on a message, and returns the reply along with any news. It must not keep the message,
	// which has been charged to allowed already.
	receive(message []byte, isText bool, lag time.Duration, allowed *allowance) ([][]byte, error)
	close()
}

// socket is one WebSocket. It has no queue: a reply is written before the next message is read,
// and news is fetched only when it can be written. So a peer that reads slowly holds up only
// itself, costs no more memory than any other, and skips to the latest board.
type socket struct {
	conn *websocket.Conn
	wire corkedConn
	crew *crew
	lang *i18n.Lang

	// writing is held for every use of the feed and for the writes that follow from it.
	writing sync.Mutex
	feed    feed // nil before the start and after the end
	behind  atomic.Bool

	heartbeat *time.Timer
	pingedAt  atomic.Pointer[time.Time]
	roundTrip time.Duration // belongs to the reader
	allowed   allowance
}

// wake tells the socket that its feed has news. It never blocks.
func (c *socket) wake() {
	if c.behind.CompareAndSwap(false, true) {
		c.crew.add(c)
	}
}

func (c *socket) catchUp() {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.behind.Store(false)
	if c.feed != nil {
		c.write(c.feed.news())
	}
}

// write needs the lock. A failure closes the connection, which ends the reader.
func (c *socket) write(messages [][]byte, err error) {
	if len(messages) > 0 {
		_ = c.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	}
	for i, message := range messages {
		if err == nil {
			c.wire.corked.Store(i < len(messages)-1)
			err = c.conn.WriteMessage(websocket.TextMessage, message)
		}
	}
	if err != nil {
		_ = c.conn.Close()
	}
}

func (c *socket) ping() {
	c.pingedAt.Store(new(time.Now()))
	if c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) == nil {
		c.heartbeat.Reset(pingEvery)
	}
}

// run serves the peer until either side closes.
func (c *socket) run(source feed) {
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
	c.heartbeat = time.AfterFunc(pingEvery, c.ping)
	c.writing.Lock()
	c.feed = source
	c.writing.Unlock()
	c.greet()

	for {
		_ = c.conn.SetReadDeadline(time.Now().Add(readTimeout))
		kind, message, err := c.conn.NextReader()
		if err != nil || c.answer(message, kind == websocket.TextMessage) != nil {
			break
		}
		c.allowed.settle()
	}

	_ = c.conn.Close()
	c.heartbeat.Stop()
	c.writing.Lock()
	c.feed = nil
	c.writing.Unlock()
}

// countControl charges for a ping or a pong of the protocol's own, which cannot be refused.
func (c *socket) countControl() {
	c.allowed.spend(1)
	c.allowed.settle()
}

// greet sends the first news. It does so on a goroutine of its own, since drawing needs a larger
// stack than an idle reader should keep.
func (c *socket) greet() {
	var greeted sync.WaitGroup
	greeted.Go(func() {
		c.catchUp()
		c.ping() // the first move already needs the lag
	})
	greeted.Wait()
}

// answer acts on a message. Meanwhile nobody need be woken for news, since the reader fetches it.
func (c *socket) answer(frames io.Reader, isText bool) error {
	message := readBuffers.Get().(*readBuffer)
	defer readBuffers.Put(message)
	if err := message.fill(frames); err != nil {
		return err
	}
	if message.Len() > maxBody {
		c.refuseSize()
		return websocket.ErrReadLimit
	}
	c.allowed.spend(1 + message.Len()/bytesPerToken)
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.feed == nil {
		return websocket.ErrCloseSent
	}
	fetching := c.behind.CompareAndSwap(false, true)
	c.write(c.feed.receive(message.Bytes(), isText, c.roundTrip, &c.allowed))
	if fetching {
		c.behind.Store(false)
		c.write(c.feed.news())
	}
	return nil
}

// refuseSize names the limit, which the library's own would not. It then reads on for a moment,
// since closing with data unread resets the connection, and the peer might never see why.
func (c *socket) refuseSize() {
	const patience, mostBytes = time.Second, 16 << 20
	reason := websocket.FormatCloseMessage(websocket.CloseMessageTooBig, c.lang.T("limits.message-too-large", "limit", maxBody))
	_ = c.conn.WriteControl(websocket.CloseMessage, reason, time.Now().Add(patience))
	_ = c.conn.SetReadDeadline(time.Now().Add(patience))
	_, _ = io.CopyN(io.Discard, c.wire.Conn, mostBytes)
}

// goodbye lets a command under way be answered, and then asks the peer to come back soon.
func (c *socket) goodbye() {
	const patience = time.Second
	stalled := time.AfterFunc(patience, func() { _ = c.conn.Close() })
	defer stalled.Stop()
	c.writing.Lock()
	defer c.writing.Unlock()
	c.feed = nil // a command that has been read already could no longer be answered
	message := websocket.FormatCloseMessage(websocket.CloseServiceRestart, "")
	_ = c.conn.WriteControl(websocket.CloseMessage, message, time.Now().Add(patience))
	_ = c.conn.Close()
}

// sockets tracks the open sockets, which [http.Server.Shutdown] knows nothing of.
type sockets struct {
	mu       sync.Mutex
	open     map[*socket]struct{}
	stopping bool
	running  sync.WaitGroup
	crew     crew
}

// An idle socket holds neither kind of buffer.
var (
	readBuffers  = sync.Pool{New: func() any { return new(readBuffer) }}
	writeBuffers sync.Pool
)

// readBuffer holds one message, or just enough of it to show that it is too large.
type readBuffer struct {
	bytes.Buffer
	source io.LimitedReader // here, so that it is not allocated for each message
}

func (b *readBuffer) fill(frames io.Reader) error {
	b.Reset()
	b.source = io.LimitedReader{R: frames, N: maxBody + 1}
	_, err := b.ReadFrom(&b.source)
	b.source.R = nil
	return err
}

// accept connects a new socket to the feed that open returns for its wake function. The feed
// comes first, so that its refusal can still be an HTTP error.
func (s *server) accept(w http.ResponseWriter, r *http.Request, open func(wake func()) (feed, error)) error {
	if !s.fromOwnOrigin(r) {
		return rules.Refuse("cross-origin")
	}
	allowed, err := s.allowSocket(r)
	if err != nil {
		return err
	}
	c, started := &socket{crew: &s.sockets.crew, lang: languageOf(r), allowed: allowed}, false
	defer func() {
		if !started {
			allowed.place.Leave()
		}
	}()
	source, err := open(c.wake)
	if err != nil {
		return err
	}
	upgrader := websocket.Upgrader{
		ReadBufferSize: 512, WriteBufferSize: 16 << 10, WriteBufferPool: &writeBuffers, HandshakeTimeout: writeTimeout,
		CheckOrigin: s.fromOwnOrigin,
		Error:       func(http.ResponseWriter, *http.Request, int, error) {},
	}
	if c.conn, err = upgrader.Upgrade(corking{w, &c.wire}, r, nil); err != nil {
		source.close()
		if _, answerable := errors.AsType[websocket.HandshakeError](err); answerable {
			return rules.Refuse("not-a-socket")
		}
		return nil
	}
	// The handler returns, which frees the request and its buffers.
	started = s.sockets.start(c, source)
	return nil
}

func (all *sockets) start(c *socket, source feed) (started bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.stopping {
		source.close()
		go c.goodbye()
		return false
	}
	if all.open == nil {
		all.open = map[*socket]struct{}{}
	}
	all.open[c] = struct{}{}
	all.running.Go(func() {
		c.run(source)
		c.allowed.place.Leave()
		source.close()
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.open, c)
	})
	return true
}

func (all *sockets) closeAll() {
	all.mu.Lock()
	all.stopping = true
	for c := range all.open {
		all.running.Go(c.goodbye)
	}
	all.mu.Unlock()
	all.running.Wait()
	all.crew.close()
}

func (all *sockets) census() (open int, stopping bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.open), all.stopping
}
