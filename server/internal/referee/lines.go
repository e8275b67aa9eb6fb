package referee

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/parlour/parlour/rules"
)

const (
	// maxLine bounds a line in bytes, without its ending.
	maxLine       = 4096
	byteOrderMark = "\uFEFF"
)

// Lines yields each line without its ending or a byte order mark. A line that is too long yields
// a refusal as soon as that is known, and the rest of it is skipped. Any other error is the last.
func Lines(in io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		reader := bufio.NewReaderSize(in, len(byteOrderMark)+maxLine+len("\r\n"))
		for skipping := false; ; {
			chunk, err := reader.ReadSlice('\n')
			unfinished, last := errors.Is(err, bufio.ErrBufferFull), errors.Is(err, io.EOF)
			if err != nil && !unfinished && !last {
				yield("", fmt.Errorf("reading a line: %w", err))
				return
			}
			// The mark may open any line, since files get joined together.
			text := strings.TrimPrefix(string(chunk), byteOrderMark)
			if !skipping && text != "" && !yield(trimLine(text)) || last {
				return
			}
			skipping = unfinished
		}
	}
}

func trimLine(text string) (string, error) {
	line := strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	if len(line) > maxLine {
		return "", rules.Refuse("too-long", "limit", maxLine)
	}
	return line, nil
}
