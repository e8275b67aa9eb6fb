package terminal

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// person types at a running command and reads what it prints.
type person struct {
	t     *testing.T
	keys  io.Writer
	ended chan error

	mu      sync.Mutex
	text    string
	read    int
	changed chan struct{}
}

func newPerson(t *testing.T, keys io.Writer) *person {
	return &person{t: t, keys: keys, ended: make(chan error, 1), changed: make(chan struct{}, 1)}
}

// run starts the command, which the end of the test stops.
func (p *person) run(command func(context.Context) error) {
	var running sync.WaitGroup
	running.Go(func() { p.ended <- command(p.t.Context()) })
	p.t.Cleanup(running.Wait)
}

func (p *person) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.text += string(text)
	select {
	case p.changed <- struct{}{}:
	default:
	}
	return len(text), nil
}

func (p *person) types(text string) {
	p.t.Helper()
	_, err := io.WriteString(p.keys, text)
	must(p.t, err)
}

// sees waits for text that comes after what was last seen.
func (p *person) sees(text string) {
	p.t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		if at := strings.Index(p.all()[p.read:], text); at >= 0 {
			p.read += at + len(text)
			return
		}
		select {
		case <-p.changed:
		case <-timeout:
			p.t.Fatalf("%q never came after byte %d of:\n%s", text, p.read, p.all())
		}
	}
}

func (p *person) saw(times int, text string) {
	p.t.Helper()
	if got := strings.Count(p.all(), text); got != times {
		p.t.Errorf("saw %q %d times, want %d:\n%s", text, got, times, p.all())
	}
}

func (p *person) all() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text
}

func noVariables(string) string { return "" }
