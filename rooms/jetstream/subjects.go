package jetstream

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

const (
	streamName = "PARLOUR"

	storePrefix = "parlour.store."
	newsPrefix  = "parlour.news." // + CODE: each entry, as it is stored
	busPrefix   = "parlour.bus."
)

// kind is a family of subjects in the stream. Journals and chat are chains, in which each message
// names the one before. Any other subject keeps only its last message.
type kind string

const (
	journals kind = "journal" // .CODE: the entries
	chats    kind = "chat"    // .CODE: the lines
	listings kind = "room"    // .CODE: the listing
	openings kind = "open"    // .CODE: the listing, while the room is open
	seats    kind = "seat"    // .GUEST.CODE: the listing, while the guest has a seat
	results  kind = "result"  // .CODE.MATCH: the result
	guests   kind = "guest"   // .GUEST: the guest, with the token's hash and the age
	tokens   kind = "token"   // .HASH: the guest
	names    kind = "name"    // .HASH.GUEST: the guest

	pulseSubject  = storePrefix + "pulse"
	importSubject = storePrefix + "import"
)

// word is one part of a subject.
type word string

const anything word = "*"

func (k kind) at(words ...word) string {
	subject := storePrefix + string(k)
	for _, w := range words {
		subject += "." + string(w)
	}
	return subject
}

// wordOf leaves an ordinary code or id as it is, for an operator to read. Any other text, which
// might hold a dot or a wildcard or be too long, is hashed.
func wordOf(text string) word {
	const plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if text == "" || len(text) > 64 || strings.Trim(text, plain) != "" {
		return hashed(text)
	}
	return word(text)
}

func hashed(text string) word {
	sum := sha256.Sum256([]byte(text))
	return word("=" + hex.EncodeToString(sum[:16]))
}

func lastWord(subject string) word { return word(subject[strings.LastIndexByte(subject, '.')+1:]) }
