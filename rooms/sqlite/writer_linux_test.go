package sqlite

import (
	"errors"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/parlour/parlour/rooms"
)

// A limit on the size of files stands in for a full disk. It binds the whole process, so this test
// must not run in parallel with others.
func TestFailedCommitFailsItsBatchAndTheStoreRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := openStore(t, dir)
		create := func(code string) func() error { return creating(t.Context(), s, code, nil) }
		ok(t, create("before")())
		stop := s.Follow("A", func(rooms.Position) { t.Error("a follower heard of an entry that is not on disk") })

		var limit syscall.Rlimit
		ok(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		ok(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(logSize(dir)) + 5000, Max: limit.Max}))
		results := inOneBatch(t, s, create("A"), create("A"), create("B"))
		ok(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		stop()

		for _, err := range results {
			wantCause(t, err, rooms.ErrDiskFull)
		}
		wantEntries(t, s, "A", 0)
		ok(t, errors.Join(create("A")(), s.Close()))
		s = openStore(t, dir)
		for code, entries := range map[string]int{"before": 1, "A": 1, "B": 0} {
			wantEntries(t, s, code, entries)
		}
	})
}
