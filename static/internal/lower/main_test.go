package main

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestDistIsCurrent(t *testing.T) {
	wanted, err := lowerAll("../..")
	if err != nil {
		t.Fatal(err)
	}
	dist := os.DirFS("../../dist")
	for name, file := range wanted {
		if kept, _ := fs.ReadFile(dist, name); !bytes.Equal(kept, file.Data) {
			t.Errorf("dist/%s is out of date: run go generate ./static", name)
		}
	}
	err = fs.WalkDir(dist, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && wanted[name] == nil {
			t.Errorf("dist/%s has no source: run go generate ./static", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestStylesLoseTheirNestingAndGainPrefixes(t *testing.T) {
	got, err := lowerStyles("a.css", ".a { .b { user-select: none } @media (width < 3px) { color: red } }")
	const want = ".a .b{-webkit-user-select:none;user-select:none}@media not (min-width:3px){.a{color:red}}\n"
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAMistakeNamesItsFileAndLine(t *testing.T) {
	for name, source := range map[string]string{"css/a.css": "\n.a { color: red", "js/a.js": "\nlet = = 1"} {
		folder := t.TempDir()
		if err := os.CopyFS(folder, fstest.MapFS{"css/empty.css": {}, name: {Data: []byte(source)}}); err != nil {
			t.Fatal(err)
		}
		if _, err := lowerAll(folder); err == nil || !strings.HasPrefix(err.Error(), name+":2: ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
