//go:build unix

package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// wantNoStart expects a start to fail with a cause, and to leave the data as it was.
func wantNoStart(t *testing.T, data, cause string) {
	t.Helper()
	contents := func() map[string]string {
		files, err := os.ReadDir(data)
		mustSucceed(t, err)
		all := map[string]string{}
		for _, file := range files {
			content, err := os.ReadFile(filepath.Join(data, file.Name()))
			mustSucceed(t, err)
			all[file.Name()] = string(content)
		}
		return all
	}
	before := contents()
	cmd := parlour(t, nil, "--addr", loopback, "--data", data)
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != exitFailure || len(out) > 0 || !strings.Contains(stderrOf(cmd), cause) {
		t.Errorf("ended with %v, saying %q and %q; want %q", err, out, stderrOf(cmd), cause)
	}
	if !maps.Equal(before, contents()) {
		t.Errorf("the refusal %q has changed the folder", cause)
	}
}

func TestAnUnusableDatabaseStopsTheStart(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := serve(t, nil, "--addr", loopback, "--data", data)
	s.openRoom()
	s.stop(syscall.SIGTERM)
	path := filepath.Join(data, "parlour.db")
	sound, err := os.ReadFile(path)
	mustSucceed(t, err)

	const page, formatByte = 4096, 63
	whole := string(sound)
	for _, test := range []struct{ content, cause string }{
		{whole[:formatByte] + "\x63" + whole[formatByte+1:], "format 99"},
		{whole[:len(whole)/2], "damaged"},
		{whole[:page] + string(make([]byte, page)) + whole[2*page:], "damaged"},
		{"a shopping list", "not a Parlour database"},
	} {
		mustSucceed(t, os.WriteFile(path, []byte(test.content), 0o600))
		wantNoStart(t, data, test.cause)
	}
}
