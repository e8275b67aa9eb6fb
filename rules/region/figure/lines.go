package figure

import (
	"bufio"
	"errors"
	"io"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/internal/charset"
)

// The limits of a file, in bytes.
const (
	MaxSize = 2_000_000_000
	// MaxLine counts a line as UTF-8, without its end.
	MaxLine = 4096
)

var errLongLine = errors.New("long line")

// CheckSize refuses a file that is known to pass [MaxSize], so that it need not be read that far.
func CheckSize(size int64) error {
	if size > MaxSize {
		return rules.Refuse("figure-large-file", "gigabytes", MaxSize/1_000_000_000)
	}
	return nil
}

// sizeGuard fails once more than MaxSize bytes have passed.
type sizeGuard struct {
	src  io.Reader
	size int64
}

func (g *sizeGuard) Read(p []byte) (int, error) {
	n, err := g.src.Read(p)
	g.size += int64(n)
	if tooLarge := CheckSize(g.size); tooLarge != nil {
		return 0, tooLarge
	}
	return n, err
}

func scanLines(src io.Reader) *bufio.Scanner {
	const bufferSize = 64 << 10
	lines := bufio.NewScanner(charset.NewReader(&sizeGuard{src: src}))
	lines.Buffer(make([]byte, bufferSize), bufferSize)
	lines.Split(splitLines)
	return lines
}

// splitLines is a [bufio.SplitFunc] for lines that end in LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := 0
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	switch rest := data[end:]; {
	case end > MaxLine:
		return 0, nil, errLongLine
	case len(rest) > 1 && rest[0] == '\r' && rest[1] == '\n':
		return end + 2, data[:end], nil
	case len(rest) > 1, len(rest) == 1 && (rest[0] == '\n' || atEOF):
		return end + 1, data[:end], nil
	case atEOF && end > 0:
		return end, data, nil
	default:
		return 0, nil, nil
	}
}
