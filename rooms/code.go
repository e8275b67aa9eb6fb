package rooms

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
	"strings"
)

const (
	codeLength = 5
	// codeAlphabet has no vowels, so that no code is a word, and nothing that looks like 0 or 1.
	codeAlphabet = "23456789BCDFGHJKMNPQRSTVWXZ"
)

// unpredictable draws room codes and the moves of chance and of bots. It is safe for concurrent use.
var unpredictable = rand.New(cryptoSource{})

type cryptoSource struct{}

func (cryptoSource) Uint64() uint64 {
	var bytes [8]byte
	_, _ = cryptorand.Read(bytes[:]) // it never fails
	return binary.LittleEndian.Uint64(bytes[:])
}

// NewCode draws a room code. It may be taken.
func NewCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		code[i] = codeAlphabet[unpredictable.IntN(len(codeAlphabet))]
	}
	return string(code)
}

// asTyped undoes what people do to a code: spaces, dashes, and Cyrillic letters that look the same.
var asTyped = strings.NewReplacer(" ", "", "-", "",
	"В", "B", "С", "C", "Н", "H", "Ј", "J", "К", "K", "М", "M", "Р", "P", "Т", "T", "Х", "X")

func parseCode(typed string) (string, bool) {
	code := asTyped.Replace(strings.ToUpper(strings.TrimSpace(typed)))
	return code, len(code) == codeLength && strings.Trim(code, codeAlphabet) == ""
}
