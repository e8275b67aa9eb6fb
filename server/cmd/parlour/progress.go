package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

const (
	progressAfter = 500 * time.Millisecond
	progressEvery = 100 * time.Millisecond
	megabyte      = 1_000_000
)

// progress is a reader that shows how far it has got, on one line of a terminal. It shows nothing
// for input that is quick or short, such as what someone types.
type progress struct {
	src        io.Reader
	terminal   io.Writer
	read, size int64
	due        time.Time
	// width is the length of the line on show.
	width int
}

// newProgress takes a size of 0 for input whose length is not known.
func newProgress(src io.Reader, size int64, terminal io.Writer) *progress {
	return &progress{src: src, terminal: terminal, size: size, due: time.Now().Add(progressAfter)}
}

func (p *progress) Read(buffer []byte) (int, error) {
	n, err := p.src.Read(buffer)
	p.read += int64(n)
	if now := time.Now(); p.read >= megabyte && !now.Before(p.due) {
		line := fmt.Sprintf("Read %d MB", p.read/megabyte)
		if p.size >= p.read {
			line += fmt.Sprintf(" of %d (%d%%)", p.size/megabyte, 100*p.read/p.size)
		}
		fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
		p.due, p.width = now.Add(progressEvery), max(p.width, len(line))
	}
	return n, err
}

// erase leaves the terminal as it was.
func (p *progress) erase() {
	if p.width > 0 {
		fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
