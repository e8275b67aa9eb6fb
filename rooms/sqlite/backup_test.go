package sqlite

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// restore backs a directory up into a new one, and opens that.
func restore(t *testing.T, dir string) *Store {
	t.Helper()
	restored := t.TempDir()
	ok(t, Backup(t.Context(), dir, filepath.Join(restored, databaseName)))
	return openStore(t, restored)
}

func TestBackupIsOnePrivateFileAndLeavesTheSourceAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check := func(when string) {
		t.Helper()
		before, target := contents(t, dir), t.TempDir()
		file := filepath.Join(target, databaseName)
		ok(t, Backup(t.Context(), dir, file))
		if !maps.Equal(before, contents(t, dir)) {
			t.Errorf("%s, the source has changed", when)
		}
		files, err := os.ReadDir(target)
		ok(t, err)
		info, err := os.Stat(file)
		ok(t, err)
		if len(files) != 1 || info.Mode().Perm() != privateFile && runtime.GOOS != "windows" {
			t.Errorf("%s, the backup is %v with mode %v", when, files, info.Mode())
		}
		wantEntries(t, openStore(t, target), "held", 1)
	}
	kill := startHolder(t, dir)
	if runtime.GOOS != "windows" { // where a locked file cannot be read
		check("while a server runs")
	}
	kill()
	check("after a crash")
	ok(t, openStore(t, dir).Close())
	check("after a clean stop")
}

func TestBackupRefusesAndLeavesNothing(t *testing.T) {
	t.Parallel()
	dir, empty, newer, damaged, target := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	for _, d := range []string{dir, newer, damaged} {
		ok(t, openStore(t, d).Close())
	}
	db := openDirectly(t, newer, "rw")
	_, err := db.ExecContext(t.Context(), "PRAGMA user_version = 99")
	ok(t, err)
	ok(t, db.Close())
	ok(t, os.Truncate(filepath.Join(damaged, databaseName), 3*pageSize))
	taken, free := filepath.Join(target, "taken"), filepath.Join(target, "free")
	ok(t, os.WriteFile(taken, []byte("precious"), privateFile))

	for _, test := range []struct{ dir, file, cause string }{
		{dir, taken, "overwrites nothing"},
		{dir, target, "overwrites nothing"},
		{dir, filepath.Join(dir, databaseName), "live database"},
		{dir, filepath.Join(dir, databaseName+"-wal"), "live database"},
		{dir, filepath.Join(target, "nowhere", "free"), "nowhere"},
		{empty, free, "no database"},
		{newer, free, "format 99"},
		{damaged, free, "damaged"},
	} {
		source, beside := contents(t, test.dir), contents(t, target)
		wantMention(t, Backup(t.Context(), test.dir, test.file), test.cause)
		if !maps.Equal(source, contents(t, test.dir)) || !maps.Equal(beside, contents(t, target)) {
			t.Errorf("the refusal %q has changed a directory", test.cause)
		}
	}
}

func TestARestoredFileIsNotMixedWithAnOldLog(t *testing.T) {
	t.Parallel()
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	path := filepath.Join(dir, databaseName)
	ok(t, openStore(t, dir).Close())
	ok(t, Backup(t.Context(), dir, file))
	startHolder(t, dir)()
	ok(t, os.Rename(file, path))

	_, err := Open(t.Context(), dir)
	wantCause(t, err, errStaleLog)
	ok(t, os.Remove(path+"-wal"))
	wantEntries(t, openStore(t, dir), "held", 0)
}
