package feed

import (
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/server/internal/socket"
	"github.com/parlour/parlour/server/internal/wire"
)

var errTooManyCommands = limit.TooFast("too-many-commands", limit.CommandRate, socket.FloodPause)

func decodeCommand[C any](message []byte, isText bool) (command C, err error) {
	if !isText {
		return command, errNotText
	}
	return wire.DecodeCommand[C](message)
}

// timed carries out a command, and adds its time to the metrics. A panic becomes its error.
func (f *base) timed(do func() (string, error)) (answer string, err error) {
	began := time.Now()
	err = rooms.Contain(func() (err error) {
		answer, err = do()
		return err
	})
	f.service.Metrics.Duration.Observe(time.Since(began).Seconds())
	return answer, err
}

// reply returns the ack or the refusal of a command. game is asked only for a refusal's wording.
func (f *base) reply(id, answer string, err error, game func() string) []byte {
	if err == nil {
		f.service.Metrics.Accepted.Inc()
		return wire.Encode(&wire.Ack{Type: "ack", ID: id, Answer: answer})
	}
	f.service.Metrics.Refused.Inc()
	refusal, message := f.service.Errors.Explain(f.lang, game(), err)
	return wire.Encode(&wire.Refused{Type: "refused", ID: id, Code: refusal.Code, Message: message, At: refusal.At})
}

// withReply orders a command's reply and its effects. A program hears that its command was taken
// before it sees the effect. A page needs the reverse, so that what it showed as pending never flickers.
func withReply(updates [][]byte, reply []byte, toPage bool) [][]byte {
	if toPage {
		return append(updates, reply)
	}
	return append([][]byte{reply}, updates...)
}
