package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"unicode/utf8"

	quickjson "github.com/segmentio/encoding/json"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

var encodeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Encode writes a socket's message, which cannot fail. The library is quicker than encoding/json,
// but differs on durations and omitzero, so what it is not known to write alike must be a [standard].
func Encode(message any) []byte {
	buffer := encodeBuffers.Get().(*[]byte)
	defer encodeBuffers.Put(buffer)
	var err error
	if *buffer, err = quickjson.Append((*buffer)[:0], message, quickjson.SortMapKeys|quickjson.TrustRawMessage); err != nil {
		panic(err)
	}
	return bytes.Clone(*buffer)
}

// standard is a value that encoding/json writes, even inside a message.
type standard struct{ value any }

func (s standard) MarshalJSON() ([]byte, error) { return json.Marshal(s.value) }

// Decode reads one JSON object. After a field of the wrong type, it has still read the others.
func Decode(text []byte, into any) error {
	if !utf8.Valid(text) {
		return rules.Refuse("not-utf8")
	}
	if err := json.Unmarshal(text, into); err != nil {
		return Malformed(err)
	}
	if string(bytes.TrimSpace(text)) == "null" { // which Unmarshal takes for any type
		return rules.Refuse("bad-json")
	}
	return nil
}

// DecodeCommand is Decode, but quicker for a short message that is in order.
func DecodeCommand(text []byte) (command rooms.Command, err error) {
	const short = 256
	if len(text) <= short && bytes.HasPrefix(text, []byte("{")) && utf8.Valid(text) && quickjson.Unmarshal(text, &command) == nil {
		return command, nil
	}
	command = rooms.Command{}
	err = Decode(text, &command)
	return command, err
}

// Malformed returns the refusal for a body that cannot be read. One that is too large keeps its error.
func Malformed(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return rules.Refuse("bad-field", "field", wrong.Field)
	}
	return rules.Refuse("bad-json")
}
