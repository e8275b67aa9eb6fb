package jetstream

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	natsjs "github.com/nats-io/nats.go/jetstream"
)

// A leader answers only once it has applied all that its predecessors acknowledged, but it gives one
// message at a time. Any replica gives a page at a time, but may lag. So pages are only a head
// start, and the leader says where a read ends.

const pageMessages, pageBytes = 1000, 1 << 20

// readWait is shorter than replyWait because a read is cheap to repeat, and servers without a leader
// drop it in silence.
const readWait = time.Second

type query = map[string]any

func lastOn(filter string) query { return query{"last_by_subj": filter} }

func nextOn(filter string, from uint64) query { return query{"next_by_subj": filter, "seq": from} }

// get asks the leader for a message, and returns the zero value if there is none.
func (s *Store) get(ctx context.Context, q query) (found stored, err error) {
	if err := s.knownOutage(); err != nil {
		return stored{}, err
	}
	err = retry(ctx, requestTimeout, func(ctx context.Context) (err error) {
		found, err = s.tryGet(ctx, q)
		return err
	})
	return found, err
}

func (s *Store) tryGet(ctx context.Context, q query) (stored, error) {
	ctx, cancel := context.WithTimeout(ctx, readWait)
	defer cancel()
	reply, err := s.link.ask(ctx, request("STREAM.MSG.GET", q))
	if codeOf(err) == codeNoMessage {
		return stored{}, nil
	} else if err != nil {
		return stored{}, err
	}
	found := stored{subject: reply.Message.Subject, sequence: reply.Message.Sequence, data: reply.Message.Data}
	if len(reply.Message.Header) > 0 {
		found.header, err = nats.DecodeHeadersMsg(reply.Message.Header)
	}
	return found, err
}

// readReplicas visits what the replicas have from a sequence on, in order and without gaps, and returns the
// sequence to go on from. After any fault it just stops short.
func (s *Store) readReplicas(ctx context.Context, filter string, from uint64, visit func(stored)) uint64 {
	for more := true; more && ctx.Err() == nil && s.knownOutage() == nil; {
		more = false
		page := nextOn(filter, from)
		page["batch"], page["max_bytes"] = pageMessages, pageBytes
		var previous uint64
		_ = s.link.exchange(ctx, []*nats.Msg{request("DIRECT.GET", page)}, pageMessages+1, func(msg *nats.Msg) bool {
			if msg.Header.Get(statusHeader) != "" { // the end of the page, or a refusal
				more = previous != 0 && number(msg.Header, "Nats-Num-Pending") > 0
				return false
			}
			if number(msg.Header, natsjs.LastSequenceHeader) != previous {
				return false
			}
			previous = number(msg.Header, natsjs.SequenceHeader)
			from = previous + 1
			visit(stored{msg.Header.Get(natsjs.SubjectHeader), previous, msg.Header, msg.Data})
			return true
		})
	}
	return from
}

// latest returns the last message of each subject that matches a filter and is not gone, in the order
// of the stream. It passes over subjects that have had no message from a sequence on.
func (s *Store) latest(ctx context.Context, filter string, from uint64) ([]stored, error) {
	bySubject := map[string]stored{}
	visit := func(m stored) {
		if m.present() {
			bySubject[m.subject] = m
		} else {
			delete(bySubject, m.subject)
		}
	}
	for from = max(from, 1); ; {
		next, err := s.get(ctx, nextOn(filter, s.readReplicas(ctx, filter, from, visit)))
		if err != nil {
			return nil, err
		} else if next.sequence == 0 {
			return slices.SortedFunc(maps.Values(bySubject), func(a, b stored) int { return cmp.Compare(a.sequence, b.sequence) }), nil
		}
		visit(next)
		from = next.sequence + 1
	}
}

// all decodes the latest messages that match a filter.
func all[T any](ctx context.Context, s *Store, filter string) ([]T, error) {
	messages, err := s.latest(ctx, filter, 0)
	if err != nil {
		return nil, err
	}
	values := make([]T, len(messages))
	for i, m := range messages {
		if values[i], err = decode[T](m); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// chain returns up to limit of a subject's last messages beyond a sequence, oldest first. It stops at
// one that is missing. With no more than one to return, it takes one round trip.
func (s *Store) chain(ctx context.Context, subject string, after uint64, limit int) ([]stored, error) {
	m, err := s.get(ctx, lastOn(subject))
	if err != nil || !m.present() || m.sequence <= after {
		return nil, err
	}
	fromReplicas := map[uint64]stored{}
	if m.after() > after && limit > 1 {
		s.readReplicas(ctx, subject, after+1, func(m stored) { fromReplicas[m.sequence] = m })
	}
	found := []stored{m}
	for before := m.after(); before > after && len(found) < limit; before = m.after() {
		if m = fromReplicas[before]; !m.present() {
			if m, err = s.get(ctx, query{"seq": before}); err != nil {
				return nil, err
			} else if !m.present() {
				break
			}
		}
		found = append(found, m)
	}
	slices.Reverse(found)
	return found, nil
}

// anyOn returns a message that matches a filter and is not gone, or the zero value.
func (s *Store) anyOn(ctx context.Context, filter string) (m stored, err error) {
	for {
		if m, err = s.get(ctx, nextOn(filter, m.sequence+1)); err != nil || m.present() || m.sequence == 0 {
			return m, err
		}
	}
}
