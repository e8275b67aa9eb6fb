package socket

import (
	"bytes"
	"io"
	"sync"
)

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
	b.source = io.LimitedReader{R: frames, N: maxMessage + 1}
	_, err := b.ReadFrom(&b.source)
	b.source.R = nil
	return err
}
