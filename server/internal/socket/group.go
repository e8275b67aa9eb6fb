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
	crew     crew
}

// Accept upgrades a request, whose origin the caller must have checked, and connects the socket to the
// feed that open returns for its wake function. The feed comes first, so that its refusal can still be
// an HTTP error. Whatever happens, the budget is left and an open feed is closed, once each.
func (all *Group) Accept(w http.ResponseWriter, r *http.Request, lang *i18n.Lang, budget Budget, open func(wake func()) (Feed, error)) error {
	c, started := &Socket{crew: &all.crew, lang: lang, budget: budget}, false
	defer func() {
		if !started {
			budget.Leave()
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
	if c.conn, err = upgrader.Upgrade(corking{w, &c.wire}, r, nil); err != nil {
		source.Close()
		if _, answerable := errors.AsType[websocket.HandshakeError](err); answerable {
			return rules.Refuse("not-a-socket")
		}
		return nil
	}
	// The handler returns, which frees the request and its buffers.
	started = all.start(c, source)
	return nil
}

func (all *Group) start(c *Socket, source Feed) (started bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.stopping {
		source.Close()
		go c.goodbye()
		return false
	}
	if all.open == nil {
		all.open = map[*Socket]struct{}{}
	}
	all.open[c] = struct{}{}
	all.running.Go(func() {
		c.run(source)
		c.budget.Leave()
		source.Close()
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.open, c)
	})
	return true
}

// Close tells every socket, and any that comes later, to come back soon. It waits for the open ones to end.
func (all *Group) Close() {
	all.mu.Lock()
	all.stopping = true
	for c := range all.open {
		all.running.Go(c.goodbye)
	}
	all.mu.Unlock()
	all.running.Wait()
	all.crew.close()
}

// Census returns how many sockets are open, and whether the group is closing.
func (all *Group) Census() (open int, stopping bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.open), all.stopping
}
