package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
)

var errInterrupted = errors.New("interrupted")

// interrupt turns SIGINT and SIGTERM into the end of a context. Signals are caught only once a
// command asks for that context, so Ctrl-C still kills a command that would never look at it.
type interrupt struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
}

func newInterrupt() interrupt {
	ctx, cancel := context.WithCancelCause(context.Background())
	return interrupt{ctx, cancel}
}

// catch returns a context that the first signal ends. A second signal kills the process.
func (i interrupt) catch() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		signal.Stop(signals)
		i.cancel(errInterrupted)
	}()
	return i.ctx
}

// reader returns source with reads that a caught signal cuts short.
func (i interrupt) reader(source io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := context.Cause(i.ctx); err != nil {
			return 0, err
		}
		var (
			n   int
			err error
		)
		// A read of a terminal cannot be called off, only left behind, so it must not hold on to p.
		own, done := make([]byte, len(p)), make(chan struct{})
		go func() {
			n, err = source.Read(own)
			close(done)
		}()
		select {
		case <-done:
			return copy(p, own[:n]), err
		case <-i.ctx.Done():
			return 0, context.Cause(i.ctx)
		}
	})
}

type readerFunc func(p []byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }
