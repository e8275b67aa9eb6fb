// Package journal keeps a state in step with an append-only journal that other nodes may write too.
// Each room, quiz and quiz player has one [Log], and so do the host's settings and the tournaments.
//
// The owner gives a [Fold], which takes in stored entries, and makes every change inside
// [Log.Update]: decide against the state, [Log.Append] the entry, and only then change the state. If
// another writer came first, the log folds in their entries and the change is decided again.
package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/storage"
	"github.com/parlour/parlour/rules"
)

// Store is the part of rooms.Store that keeps journals.
type Store interface {
	Append(ctx context.Context, code string, after storage.Position, data []byte, listing *fold.Listing) (storage.Position, error)
	Read(ctx context.Context, code string, after storage.Position) ([]storage.Record, error)
	Follow(code string, notify func(storage.Position)) (stop func())
}

// noticeCache is a store whose notices bring their entry along, which saves a round trip.
type noticeCache interface {
	// LastNotice returns the latest entry that followers have been told of, if it is the next after a position.
	LastNotice(code string, after storage.Position) (_ storage.Record, ok bool)
}

// Fold takes in the entries that come next. With restart set they are the whole journal, perhaps
// none, and replace all that came before. After an error, the next call is a restart.
type Fold func(entries []storage.Record, restart bool) error

// Config is what a log needs.
type Config struct {
	Store Store
	// Code is a room's, or else starts with an underscore.
	Code string
	Fold Fold
	// Behind is called when the store tells of an entry that has not been folded in. It must not
	// block, and should lead to a call of [Log.Follow].
	Behind func()
	// Shared says that other nodes write to the store.
	Shared bool
}

// Log is one journal, and how far its owner has folded it. The owner calls its methods under the
// lock that guards the state, except for Open, Close and Truncated.
type Log struct {
	config   Config
	unfollow func()
	restart  bool

	// folded is the last entry in the state, and notified the last that the store has told of.
	folded, notified atomic.Uint64
	// appending holds back notices while one may be of this log's own entry.
	appending atomic.Bool
}

// New returns a log that has folded nothing.
func New(config Config) *Log { return &Log{config: config} }

// Open starts to follow the journal, so Behind may be called at once. It reads nothing.
func (l *Log) Open() { l.unfollow = l.config.Store.Follow(l.config.Code, l.notify) }

// Close stops following.
func (l *Log) Close() { l.unfollow() }

// Position returns the last entry that has been folded in.
func (l *Log) Position() storage.Position { return storage.Position(l.folded.Load()) }

func (l *Log) isBehind() bool { return l.notified.Load() > l.folded.Load() }

func (l *Log) notify(position storage.Position) {
	if uint64(position) > l.notified.Load() { // a store tells of one entry at a time
		l.notified.Store(uint64(position))
	}
	if !l.appending.Load() && l.isBehind() {
		l.config.Behind()
	}
}

// Restart has the next read fold the whole journal anew.
func (l *Log) Restart() { l.restart = true }

// CatchUp folds in the rest of the journal.
func (l *Log) CatchUp(ctx context.Context) error {
	after, notified := l.Position(), l.notified.Load()
	if l.restart {
		after = 0
	}
	entries, err := l.config.Store.Read(ctx, l.config.Code, after)
	if err != nil {
		return fmt.Errorf("reading the journal %s: %w", l.config.Code, err)
	}
	if err := l.fold(entries); err != nil {
		return err
	}
	// An entry that was told of before the read, and that the read did not find, has been erased.
	l.notified.CompareAndSwap(notified, min(notified, l.folded.Load()))
	return nil
}

func (l *Log) fold(entries []storage.Record) error {
	if len(entries) == 0 && !l.restart {
		return nil
	}
	err := l.config.Fold(entries, l.restart)
	if l.restart = err != nil; err == nil {
		l.folded.Store(uint64(storage.End(entries)))
	}
	return err
}

// Follow is CatchUp, but reads only if there is reason to think that the journal has changed.
func (l *Log) Follow(ctx context.Context) error {
	if cache, ok := l.config.Store.(noticeCache); ok && !l.restart && l.isBehind() {
		if entry, ok := cache.LastNotice(l.config.Code, l.Position()); ok {
			return l.fold([]storage.Record{entry})
		}
	}
	if l.restart || l.isBehind() {
		return l.CatchUp(ctx)
	}
	return nil
}

// Truncated reports whether the journal has lost an entry that was folded in, by an erase or a deletion.
func (l *Log) Truncated(ctx context.Context) (bool, error) {
	last := l.Position()
	if last == 0 {
		return false, nil
	}
	entries, err := l.config.Store.Read(ctx, l.config.Code, last-1)
	return err == nil && (len(entries) == 0 || entries[0].Position != last), err
}

// Append stores an entry as JSON, after the last that was folded in. It does not call the Fold: the
// caller changes the state itself once this has returned nil. It returns [ErrBehind] if the journal
// ends elsewhere. After any other error the entry may be there, and then comes back as a notice.
func (l *Log) Append(ctx context.Context, entry any, listing *fold.Listing) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return fmt.Errorf("encoding an entry for the journal %s: %w", l.config.Code, err)
	}
	l.appending.Store(true)
	position, err := l.config.Store.Append(ctx, l.config.Code, l.Position(), data, listing)
	if err == nil {
		l.folded.Store(uint64(position))
	}
	if l.appending.Store(false); l.isBehind() {
		l.config.Behind()
	}
	if err != nil {
		return fmt.Errorf("appending to the journal %s: %w", l.config.Code, AsBehind(err))
	}
	return nil
}

// Update calls change, which may append any number of entries, and again after catching up for as
// long as it returns [ErrBehind]. On a shared store a refusal is tried again too, if there were
// entries to catch up on: a guest may have heard of one before this node has.
func (l *Log) Update(ctx context.Context, change func() error) error {
	return Retry(func() error {
		if l.restart {
			if err := l.CatchUp(ctx); err != nil {
				return err
			}
		}
		failure := change()
		conflict := errors.Is(failure, ErrBehind)
		if !conflict && (!l.config.Shared || rules.CodeOf(failure) == "") {
			return failure
		}
		before := l.Position()
		switch err := l.CatchUp(ctx); {
		case err != nil:
			return err
		case l.Position() != before:
			return ErrBehind
		case conflict: // with nothing new, so the journal has been erased or deleted
			l.Restart()
		}
		return failure
	})
}

// ErrBehind means that another writer came first. It is not [storage.ErrConflict], which a change
// can also meet elsewhere, such as in a room's code that is taken.
var ErrBehind = errors.New("another writer came first")

// AsBehind turns the conflict of a store's write into [ErrBehind], and leaves any other error alone.
func AsBehind(err error) error {
	if errors.Is(err, storage.ErrConflict) {
		return ErrBehind
	}
	return err
}

// maxConflicts bounds a [Retry]. Each conflict is another writer's success, and a tournament's round
// has many entries.
const maxConflicts = 1000

// Retry calls a write that compares again for as long as it returns [ErrBehind].
func Retry(write func() error) error {
	for range maxConflicts {
		if err := write(); !errors.Is(err, ErrBehind) {
			return err
		}
	}
	return fmt.Errorf("other writers came first %d times", maxConflicts)
}

// Decode reads a stored entry. A field that it does not know may change what the entry means, and
// gives [fold.ErrNewer].
func Decode(data []byte, entry any) error {
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	switch unknown := strict.Decode(entry); {
	case unknown == nil:
		return nil
	case json.Unmarshal(data, entry) == nil:
		return fmt.Errorf("%w: %w", fold.ErrNewer, unknown)
	default:
		return errMalformed
	}
}

// DecodeKnown reads a stored entry, and ignores any field that it does not know.
func DecodeKnown(data []byte, entry any) error {
	if json.Unmarshal(data, entry) != nil {
		return errMalformed
	}
	return nil
}

// errMalformed stands for the decoder's error, which could quote a secret.
var errMalformed = errors.New("the entry is malformed")
