// Package charset turns a text file, as people save it, into UTF-8.
//
// It knows UTF-8 and UTF-16, with a byte order mark or without, and the code
// pages Windows-1250, Windows-1251, Windows-1252 (which covers Latin-1) and
// CP866, which it tells apart by the words that each would make.
package charset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	headSize   = 512      // bytes that show whether a file is UTF-16
	sampleSize = 16 << 10 // bytes that choose between UTF-8 and the code pages
)

// NewReader returns the text of src in UTF-8, without a byte order mark. It
// streams in constant memory, and does not touch src before the first Read.
//
// ASCII reads the same in UTF-8 and in every code page, so the choice waits
// for the first other byte, however late that comes. UTF-8 is passed on as it
// is, stray invalid bytes included. ruledOut names code pages not to consider.
func NewReader(src io.Reader, ruledOut ...*charmap.Charmap) io.Reader {
	return &reader{src: src, ruledOut: ruledOut}
}

type reader struct {
	src      io.Reader
	ruledOut []*charmap.Charmap
	opened   bool // the head of the file has been looked at
	settled  bool // src yields UTF-8 from here on
	last     byte // the last byte returned, which may begin the first foreign word
}

func (r *reader) Read(p []byte) (int, error) {
	if !r.opened {
		r.open()
	}
	n, err := r.src.Read(p)
	if r.settled {
		return n, err
	}
	plain := asciiPrefix(p[:n])
	if plain > 0 {
		r.last = p[plain-1]
	}
	if plain == n {
		return n, err
	}
	if err != nil {
		r.src = ended{err}
	}
	r.unread(bytes.Clone(p[plain:n]))
	r.decodeAs(guess(r.last, r.peek(sampleSize), r.ruledOut))
	if plain == 0 {
		return r.src.Read(p)
	}
	return plain, nil
}

// open settles the encodings that show at the very start of a file.
func (r *reader) open() {
	const mark = "\ufeff"
	r.opened = true
	switch head := r.peek(headSize); {
	case bytes.HasPrefix(head, []byte(mark)):
		r.decodeAs(unicode.UTF8BOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), isWide(head, binary.LittleEndian):
		r.decodeAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
	case bytes.HasPrefix(head, []byte("\xfe\xff")), isWide(head, binary.BigEndian):
		r.decodeAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))
	}
}

// decodeAs decodes the rest of the file as enc. With nil it is left as it is.
func (r *reader) decodeAs(enc encoding.Encoding) {
	r.settled = true
	if enc != nil {
		r.src = enc.NewDecoder().Reader(r.src)
	}
}

// peek returns the next n bytes, or as many as there are, and leaves them to
// be read. An error that it meets is returned by the Read that gets that far.
func (r *reader) peek(n int) []byte {
	ahead, err := io.ReadAll(io.LimitReader(r.src, int64(n)))
	if err != nil || len(ahead) < n {
		r.src = ended{err}
	}
	r.unread(ahead)
	return ahead
}

func (r *reader) unread(b []byte) {
	r.src = io.MultiReader(bytes.NewReader(b), r.src)
}

// ended stands in for a source that has failed or run out, so that it is not
// asked twice: a terminal would wait for a second end of input.
type ended struct{ err error }

func (e ended) Read([]byte) (int, error) { return 0, cmp.Or(e.err, io.EOF) }

// asciiPrefix returns how many bytes at the start of b are ASCII.
func asciiPrefix(b []byte) int {
	const highBits = 0x8080808080808080
	n := 0
	for n+8 <= len(b) && binary.LittleEndian.Uint64(b[n:])&highBits == 0 {
		n += 8
	}
	for n < len(b) && b[n] < utf8.RuneSelf {
		n++
	}
	return n
}

// isWide reports whether head, read as UTF-16, is mostly Latin or Cyrillic.
// Text of any narrower encoding is not, since it has no bytes below a tab.
func isWide(head []byte, order binary.ByteOrder) bool {
	const endOfCyrillic = 0x500
	likely := 0
	for i := 0; i+2 <= len(head); i += 2 {
		if unit := order.Uint16(head[i:]); unit != 0 && unit < endOfCyrillic {
			likely++
		}
	}
	return likely > len(head)/4
}
