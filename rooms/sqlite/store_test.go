package sqlite

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/internal/storetest"
)

// holdVariable names a directory. It turns the test binary into a server for a test to kill.
const holdVariable = "PARLOUR_TEST_HOLD"

func TestMain(m *testing.M) {
	if dir := os.Getenv(holdVariable); dir != "" {
		fmt.Println(hold(dir))
		return
	}
	goleak.VerifyTestMain(m)
}

func hold(dir string) error {
	s, err := Open(context.Background(), dir)
	if err != nil {
		return err
	}
	if _, err := s.Append(context.Background(), "held", 0, []byte("move"), nil); err != nil {
		return err
	}
	fmt.Println("ready")
	_, err = io.Copy(io.Discard, os.Stdin)
	return errors.Join(err, s.Close())
}

// startHolder returns once another process has dir open and has appended to the room "held".
func startHolder(t *testing.T, dir string) (kill func()) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), holdVariable+"="+dir)
	_, err := child.StdinPipe()
	ok(t, err)
	out, err := child.StdoutPipe()
	ok(t, err)
	ok(t, child.Start())
	if line, err := bufio.NewReader(out).ReadString('\n'); line != "ready\n" {
		t.Fatalf("the other process said %q (error %v)", line, err)
	}
	return func() {
		ok(t, child.Process.Kill())
		if child.Wait() == nil {
			t.Fatal("the other process ended cleanly")
		}
	}
}

func ok(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantMention(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one that mentions %q", err, cause)
	}
}

func openStore(tb testing.TB, dir string) *Store {
	tb.Helper()
	s, err := Open(tb.Context(), dir)
	ok(tb, err)
	tb.Cleanup(func() { ok(tb, s.Close()) })
	return s
}

// openDirectly opens a store's database as another program would.
func openDirectly(t *testing.T, dir, mode string) *sql.DB {
	t.Helper()
	db, err := openPool(filepath.Join(dir, databaseName), mode, nil)
	ok(t, err)
	t.Cleanup(func() { ok(t, db.Close()) })
	return db
}

func wantEntries(t *testing.T, s *Store, code string, want int) {
	t.Helper()
	if records, err := s.Read(t.Context(), code, 0); err != nil || len(records) != want {
		t.Errorf("room %s has %d entries (error %v), want %d", code, len(records), err, want)
	}
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) (rooms.Store, func() rooms.Store) {
		dir := t.TempDir()
		s := openStore(t, dir)
		return s, func() rooms.Store {
			ok(t, s.Close())
			s = openStore(t, dir)
			return s
		}
	})
}

func TestFilesArePrivateAndWhereAsked(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits, and no ? in names")
	}
	t.Chdir(t.TempDir())
	const dir = "file:new/my games?mode=memory#1 %41 100% ж"
	wantModes := func() {
		t.Helper()
		for name, want := range map[string]os.FileMode{
			".": 0o700, "parlour.db": 0o600, "parlour.db-wal": 0o600, "parlour.db-shm": 0o600, "parlour.lock": 0o600,
		} {
			info, err := os.Stat(filepath.Join(dir, name))
			ok(t, err)
			if got := info.Mode().Perm(); got != want {
				t.Errorf("%s has mode %v, want %v", name, got, want)
			}
		}
	}
	s := openStore(t, dir)
	wantModes()
	ok(t, s.Close())

	ok(t, os.Chmod(filepath.Join(dir, databaseName), 0o644))
	openStore(t, dir)
	wantModes()
}

func TestOneProcessAtATime(t *testing.T) {
	dir := t.TempDir()
	kill := startHolder(t, dir)
	_, err := Open(t.Context(), dir)
	wantMention(t, err, "another Parlour server")

	var data string
	db := openDirectly(t, dir, "ro")
	ok(t, db.QueryRowContext(t.Context(), "SELECT data FROM entries").Scan(&data))
	ok(t, db.Close())
	if data != "move" {
		t.Errorf("an outside reader found %q, want the move", data)
	}

	kill()
	wantEntries(t, openStore(t, dir), "held", 1)
	_, err = Open(t.Context(), dir)
	wantMention(t, err, "another Parlour server")
}

func TestUnusableFileIsLeftAlone(t *testing.T) {
	run := func(query string) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			db := openDirectly(t, dir, "rw")
			_, err := db.ExecContext(t.Context(), query)
			ok(t, errors.Join(err, db.Close()))
		}
	}
	edit := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			path := filepath.Join(dir, databaseName)
			content, err := os.ReadFile(path)
			ok(t, err)
			ok(t, os.WriteFile(path, change(content), privateFile))
		}
	}
	afterCrash := func(spoil func(*testing.T, string)) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			startHolder(t, dir)()
			spoil(t, dir)
		}
	}
	const page = 4096
	blankLastPage := edit(func(b []byte) []byte { clear(b[len(b)-page:]); return b })

	for name, test := range map[string]struct {
		spoil func(t *testing.T, dir string)
		cause string
	}{
		"newer":               {run("PRAGMA user_version = 99"), "format 99"},
		"another program's":   {run("PRAGMA application_id = 7"), "not a Parlour database"},
		"unmarked":            {run("PRAGMA application_id = 0; PRAGMA user_version = 0; PRAGMA journal_mode = delete"), "not a Parlour database"},
		"text":                {edit(func([]byte) []byte { return []byte("a shopping list") }), "not a Parlour database"},
		"one byte":            {edit(func([]byte) []byte { return []byte("x") }), "damaged"},
		"truncated":           {edit(func(b []byte) []byte { return b[:3*page] }), "damaged"},
		"blank page":          {blankLastPage, "damaged"},
		"blank page, and log": {afterCrash(blankLastPage), "damaged"},
		"only a log":          {afterCrash(edit(func([]byte) []byte { return nil })), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			ok(t, openStore(t, dir).Close())
			test.spoil(t, dir)
			before := contents(t, dir)
			for range 2 { // The first refusal must give the lock back.
				_, err := Open(t.Context(), dir)
				wantMention(t, err, test.cause)
			}
			if !maps.Equal(before, contents(t, dir)) {
				t.Error("the directory has changed")
			}
		})
	}
}

// contents reads every file but SQLite's shared memory, which holds no data.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, err := os.ReadDir(dir)
	ok(t, err)
	all := map[string]string{}
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), "-shm") {
			content, err := os.ReadFile(filepath.Join(dir, file.Name()))
			ok(t, err)
			all[file.Name()] = string(content)
		}
	}
	return all
}

func TestMigrationIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	ok(t, openStore(t, dir).Close())
	conn, err := openDirectly(t, dir, "rw").Conn(t.Context())
	ok(t, err)
	defer conn.Close()
	wantFormat := func(version string) {
		t.Helper()
		ok(t, checkPragmas(t.Context(), conn, []pragma{{"user_version", version}}))
	}

	steps := []string{migrations[0], "CREATE TABLE second (a)", "nonsense"}
	wantMention(t, migrate(t.Context(), conn, steps, 1), "format 3")
	wantFormat("1")
	steps[2] = "INSERT INTO second VALUES (1)"
	ok(t, migrate(t.Context(), conn, steps, 1))
	wantFormat("3")
}

func TestIgnoredSettingIsNoticed(t *testing.T) {
	dir := t.TempDir()
	s := openStore(t, dir)
	for _, ignored := range []pragma{{"fulfsync", "1"}, {"journal_mode", "wall"}} {
		_, _, err := s.connect(t.Context(), filepath.Join(dir, databaseName), []pragma{ignored})
		wantMention(t, err, ignored.name)
	}
}

func TestIndexQueriesNeitherScanNorSort(t *testing.T) {
	s := openStore(t, t.TempDir())
	detail := func(rows *sql.Rows, step *string) error { return rows.Scan(new(int), new(int), new(int), step) }
	for query, want := range map[string]string{
		selectOpenRooms: "SCAN listings USING INDEX open_listings",
		selectRoomsOf:   "MERGE (UNION ALL)",
	} {
		steps, err := selectAll(t.Context(), s.reader, detail, "EXPLAIN QUERY PLAN "+query, "ana", 1)
		ok(t, err)
		plan := strings.Join(steps, "\n") + "\n"
		if !strings.Contains(plan, want) || strings.Contains(plan, "TEMP B-TREE") || strings.Contains(plan, "SCAN listings\n") {
			t.Errorf("%s\nhas the plan\n%s", query, plan)
		}
	}
}
