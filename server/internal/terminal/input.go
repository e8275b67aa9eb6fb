package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxLine bounds a typed line in bytes, as the rules bound a move.
const maxLine = 4096

const (
	keyInterrupt = 'C' - '@'
	keyEnd       = 'D' - '@'
	keyEraseLine = 'U' - '@'
	keyEraseWord = 'W' - '@'
	keyEscape    = '\x1b'
	keyDelete    = '\x7f'
)

// input is a key from a keyboard, a line from anything else, or why there is no more.
type input struct {
	key  rune
	line string
	err  error
}

// pump sends what next reads, up to its first error, until done is closed.
func pump(next func() input, inputs chan<- input, done <-chan struct{}) {
	for in := (input{}); in.err == nil; {
		switch in = next(); {
		case errors.Is(in.err, io.EOF):
			in.err = errLeft
		case in.err != nil:
			in.err = fmt.Errorf("reading moves: %w", in.err)
		}
		select {
		case inputs <- in:
		case <-done:
			return
		}
	}
}

// linesOf reads lines. One that is too long comes as soon as that is known, cut short but still
// over the limit, and the rest of it is skipped.
func linesOf(source io.Reader) func() input {
	const byteOrderMark = "\uFEFF"
	reader, cut := bufio.NewReaderSize(source, 2*maxLine), false
	return func() input {
		for {
			line, more, err := reader.ReadLine()
			skip := cut && err == nil
			if cut = more; !skip {
				return input{line: strings.TrimPrefix(string(line), byteOrderMark), err: err}
			}
		}
	}
}

// keysOf reads keys, and passes over the sequences that arrows and function keys send.
func keysOf(source io.Reader) func() input {
	reader := bufio.NewReader(source)
	var previous rune
	return func() input {
		for inSequence := false; ; {
			key, _, err := reader.ReadRune()
			before := previous
			previous = key
			switch {
			case err != nil:
				return input{err: err}
			case before == keyEscape && (key == '[' || key == 'O'):
				inSequence = true
			case inSequence && key >= ' ':
				inSequence = key < '@'
			case key != keyEscape && (before != '\r' || key != '\n'):
				return input{key: key}
			}
		}
	}
}
