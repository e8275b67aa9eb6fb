package socket

import (
	"errors"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// Group tracks the open sockets, which [http.Server.Shutdown] knows nothing of. The zero value is ready.
type Group struct {
	mu       sync.Mutex
	open     map[*Socket]struct{}
	stopping bool
	running  sync.WaitGroup
	workers  workerPool
	stacks   stackPool
}

// Accept upgrades a request, whose origin the caller must have checked, and connects the socket to the
// feed that open returns for its wake function. The feed comes first, so that its refusal can still be
// an HTTP error. Whatever happens, the budget is released and an open feed is closed, once each.
func (g *Group) Accept(w http.ResponseWriter, r *http.Request, lang *i18n.Lang, budget Budget, open func(wake func()) (Feed, error)) error {
	c, started := &Socket{workers: &g.workers, stacks: &g.stacks, lang: lang, budget: budget}, false
	defer func() {
		if !started {
			budget.Release()
		}
	}()
	source, err := open(c.wake)
	if err != nil {
		return err
	}
	upgrader := websocket.Upgrader{
		ReadBufferSize: 256, WriteBufferSize: 16 << 10, WriteBufferPool: &writeBuffers, HandshakeTimeout: writeTimeout,
		CheckOrigin: func(*http.Request) bool { return true },
		Error:       func(http.ResponseWriter, *http.Request, int, error) {},
	}
	if c.conn, err = upgrader.Upgrade(batchHijacker{w, &c.raw}, r, nil); err != nil {
		source.Close()
		if _, answerable := errors.AsType[websocket.HandshakeError](err); answerable {
			w.Header().Set("Sec-WebSocket-Version", "13") // RFC 6455, 4.2.2: a client may try again with it
			return rules.Refuse("not-a-socket")
		}
		return nil
	}
	// The handler returns, which frees the request and its buffers.
	started = g.start(c, source)
	return nil
}

func (g *Group) start(c *Socket, source Feed) (started bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stopping {
		source.Close()
		go c.closeForRestart()
		return false
	}
	if g.open == nil {
		g.open = map[*Socket]struct{}{}
	}
	g.open[c] = struct{}{}
	g.running.Go(func() {
		c.run(source)
		c.budget.Release()
		source.Close()
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.open, c)
	})
	return true
}

// Close tells every socket, and any that comes later, to come back soon. It waits for the open ones to end.
func (g *Group) Close() {
	g.mu.Lock()
	g.stopping = true
	for c := range g.open {
		g.running.Go(c.closeForRestart)
	}
	g.mu.Unlock()
	g.running.Wait()
	g.workers.close()
	g.stacks.close()
}

// Status returns how many sockets are open, and whether the group is closing.
func (g *Group) Status() (open int, stopping bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.open), g.stopping
}
