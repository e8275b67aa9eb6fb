package sqlite

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const pageSize = 4096

func wantCause(t *testing.T, err, cause error) {
	t.Helper()
	if !errors.Is(err, cause) {
		t.Errorf("got error %v, want %q", err, cause)
	}
}

// longDatabase returns a closed directory whose file is too long to be checked at every start.
func longDatabase(t *testing.T) (dir, path string) {
	t.Helper()
	dir = t.TempDir()
	s := openStore(t, dir)
	// Each entry fills a page of its own.
	ok(t, s.writer.do(t.Context(), &write{apply: func() error {
		return s.writer.execAll([]row{
			{`WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < ?)
				INSERT INTO entries SELECT i, 'long', i - 1, ? FROM n`, []any{longEntries, bytes.Repeat([]byte("x"), 3000)}},
			{replaceHead, []any{"long", longEntries}},
			{"REPLACE INTO filed VALUES (1, ?)", []any{longEntries}},
		})
	}}))
	ok(t, s.Close())
	return dir, filepath.Join(dir, databaseName)
}

const longEntries = alwaysChecked/pageSize + 200

// blankPage zeroes a page of entries, as a failing disk would.
func blankPage(t *testing.T, path string) {
	t.Helper()
	overwrite(t, path, longEntries/2*pageSize, make([]byte, pageSize))
}

// overwrite leaves the file's time as it was.
func overwrite(t *testing.T, path string, offset int64, data []byte) {
	t.Helper()
	before, err := os.Stat(path)
	ok(t, err)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	ok(t, err)
	_, err = file.WriteAt(data, offset)
	ok(t, errors.Join(err, file.Close(), os.Chtimes(path, time.Time{}, before.ModTime())))
}

func wantRefusedAsDamaged(t *testing.T, dir string) {
	t.Helper()
	before := contents(t, dir)
	s, err := Open(t.Context(), dir)
	if wantCause(t, err, errDamaged); err == nil {
		ok(t, s.Close())
	}
	if !maps.Equal(before, contents(t, dir)) {
		t.Error("the directory has changed")
	}
}

func TestLongFile(t *testing.T) {
	if testing.Short() {
		t.Skip("each case writes 5 MB")
	}
	for name, test := range map[string]func(t *testing.T, dir, path string){
		"truncated beside a log is checked first": func(t *testing.T, dir, path string) {
			startHolder(t, dir)()
			ok(t, os.Truncate(path, alwaysChecked+pageSize))
			wantRefusedAsDamaged(t, dir)
		},
		"with a blank page beside a log is found out unasked": func(t *testing.T, dir, path string) {
			startHolder(t, dir)()
			blankPage(t, path)
			synctest.Test(t, func(t *testing.T) {
				s, err := Open(t.Context(), dir)
				if err == nil { // or else the check was quicker than the start
					synctest.Wait()
					_, err = s.Append(t.Context(), "new", 0, nil, nil)
					ok(t, s.Close())
				}
				wantCause(t, err, errDamaged)
			})
			wantRefusedAsDamaged(t, dir)
		},
		"that rots with its stamp unchanged is found out by the first read of the page": func(t *testing.T, dir, path string) {
			blankPage(t, path)
			s := openStore(t, dir)
			_, err := s.Read(t.Context(), "long", 0)
			wantCause(t, err, errDamaged)
			wantCause(t, s.SavePulse(t.Context(), 1), errDamaged)
			ok(t, s.Close())
			wantRefusedAsDamaged(t, dir)
		},
		"whose schema rots with its stamp unchanged is refused": func(t *testing.T, dir, path string) {
			overwrite(t, path, 100, make([]byte, pageSize-100))
			wantRefusedAsDamaged(t, dir)
		},
		"that a newer release has stamped is refused": func(t *testing.T, dir, path string) {
			overwrite(t, path, 60, []byte{0, 0, 0, 99})
			if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "format 99") {
				t.Errorf("got error %v, want one that names format 99", err)
			}
		},
		"that is whole after a crash is stamped again": func(t *testing.T, dir, path string) {
			startHolder(t, dir)()
			synctest.Test(t, func(t *testing.T) {
				s := openStore(t, dir)
				synctest.Wait()
				wantEntries(t, s, "long", longEntries)
				wantEntries(t, s, "held", 1)
			})
			if note := contents(t, dir)[lockName]; note != stampOf(path) {
				t.Errorf("the lock file holds %q", note)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, path := longDatabase(t)
			test(t, dir, path)
		})
	}
}
