package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
	"github.com/parlour/parlour/rooms/sqlite"
)

func TestMigrateCopiesAStoppedServerOnce(t *testing.T) {
	t.Parallel()
	dir, url := t.TempDir(), natstest.Run(t, 1, nil).URL()
	migrate := func(status int, want string, args ...string) {
		t.Helper()
		var said strings.Builder
		got := run(append([]string{"migrate"}, args...), streams{out: &said, err: &said})
		if got != status || !strings.Contains(said.String(), want) {
			t.Fatalf("status %d, saying %q; want %d and %q", got, &said, status, want)
		}
	}
	migrate(exitUsage, "--nats", "--data", dir)
	misspelt := filepath.Join(dir, "misspelt")
	migrate(exitFailure, "no database to copy", "--data", misspelt, "--nats", url)
	if _, err := os.Stat(misspelt); err == nil {
		t.Error("the misspelt folder was made")
	}

	store, err := sqlite.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if err := store.AddGuest(t.Context(), rooms.Guest{ID: "ana"}, rooms.TokenHash{}, time.Now()); err != nil {
		t.Fatal(err)
	}
	migrate(exitFailure, "another Parlour server", "--data", dir, "--nats", url)
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	migrate(exitSuccess, "guests         1\n", "--data", dir, "--nats", url)
	migrate(exitFailure, "has been used already", "--data", dir, "--nats", url)
}

func TestTheNATSServerIsNotLinkedIn(t *testing.T) {
	t.Parallel()
	linked, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if list := string(linked); strings.Contains(list, "nats-io/nats-server") || !strings.Contains(list, "nats-io/nats.go") {
		t.Errorf("parlour must have the NATS client and not the server, and has:\n%s", list)
	}
}
