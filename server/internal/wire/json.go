package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"unicode/utf8"

	quickjson "github.com/goccy/go-json"

	"github.com/parlour/parlour/rules"
)

// Encode writes the JSON of every socket message, HTTP reply and download, as encoding/json would but
// quicker, with no final newline. It panics on a value that JSON cannot hold.
func Encode(message any) []byte {
	text, err := quickjson.MarshalWithOption(message, quickjson.DisableHTMLEscape())
	if err != nil {
		panic(err)
	}
	return text
}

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

// DecodeCommand is Decode, but quicker for a short message that is well formed.
func DecodeCommand[C any](text []byte) (command C, err error) {
	const short = 256
	if len(text) <= short && bytes.HasPrefix(text, []byte("{")) && utf8.Valid(text) && quickjson.Unmarshal(text, &command) == nil {
		return command, nil
	}
	command = *new(C)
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
