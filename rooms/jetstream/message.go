package jetstream

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go"
	natsjs "github.com/nats-io/nats.go/jetstream"
)

const (
	// afterHeader is the sequence of the message before this one in a chain, or 0.
	afterHeader = "Parlour-After"
	// addedHeader is the time of a line of chat.
	addedHeader = "Parlour-Added"
	// goneHeader marks a message that stands for the absence of whatever its subject held.
	goneHeader = "Parlour-Gone"

	goneForNow, goneForGood = "blank", "deleted"

	// blankLife is far longer than a replica that serves reads can lag.
	blankLife = "10m"
)

// stored is a message in the stream. The zero value stands for none.
type stored struct {
	subject  string
	sequence uint64
	header   nats.Header
	data     []byte
}

func (m stored) present() bool { return m.sequence != 0 && m.header.Get(goneHeader) == "" }

func (m stored) after() uint64 { return number(m.header, afterHeader) }

// number returns 0 for a header that is missing.
func number(header nats.Header, name string) uint64 {
	n, _ := strconv.ParseUint(header.Get(name), 10, 64)
	return n
}

func decode[T any](m stored) (value T, err error) {
	if err := json.Unmarshal(m.data, &value); err != nil {
		return value, fmt.Errorf("message %d of the stream is malformed: %w", m.sequence, err)
	}
	return value, nil
}

// replacing returns a message that takes the place of all others on its subject.
func replacing(subject string, data []byte) *nats.Msg {
	return &nats.Msg{Subject: subject, Data: data, Header: nats.Header{natsjs.MsgRollup: {natsjs.MsgRollupSubject}}}
}

// blank empties a subject. Unlike a purge it can be part of a batch, and a reader who was given the
// old message by a lagging replica meets it further on. It expires, so that scans do not grow.
func blank(subject string) *nats.Msg {
	msg := replacing(subject, nil)
	msg.Header.Set(goneHeader, goneForNow)
	msg.Header.Set(natsjs.MsgTTLHeader, blankLife)
	return msg
}

// tombstone empties a journal and stays, so that no append finds it ending where it expects.
func tombstone(subject string) *nats.Msg {
	msg := replacing(subject, nil)
	msg.Header.Set(goneHeader, goneForGood)
	return msg
}

// chained returns the next message of a chain.
func chained(subject string, after uint64, data []byte) *nats.Msg {
	return &nats.Msg{
		Subject: subject,
		Data:    append([]byte(nil), data...), // The outbox may still be sending when the caller gives up.
		Header:  nats.Header{afterHeader: {strconv.FormatUint(after, 10)}},
	}
}

func blanks(of []stored) (messages []*nats.Msg) {
	for _, m := range of {
		messages = append(messages, blank(m.subject))
	}
	return messages
}
