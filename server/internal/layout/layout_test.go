package layout

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestImportsFollowTheArrows(t *testing.T) {
	root := os.DirFS("../../..")
	if text, err := fs.ReadFile(root, "go.mod"); !strings.HasPrefix(string(text), "module "+path.Clean(module)+"\n") {
		t.Fatalf("this is not the root of %s (error %v)", module, err)
	}
	for _, violation := range violations(t, root) {
		t.Error(violation)
	}
}

func TestViolationsAreFoundOutsideTests(t *testing.T) {
	clock := &fstest.MapFile{Data: []byte("//go:build windows\n\npackage dice\n\nimport \"time\"\n")}
	got := violations(t, fstest.MapFS{
		"rules/dice/dice.go":         clock,
		"rules/dice/dice_test.go":    clock,
		"rules/dice/testdata/old.go": clock,
		"rules/dice/generate.go":     {Data: []byte("package main\n\nimport \"os\"\n")},
	})
	want := []string{"rules/dice/dice.go imports time: the rules do no I/O and read no clock"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// violations reads the source itself, so that files for every platform count.
func violations(t *testing.T, root fs.FS) (found []string) {
	t.Helper()
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, "\"`")
			if why := objection(path.Dir(name), file.Name.Name == "main", imported); why != "" {
				found = append(found, fmt.Sprintf("%s imports %s: %s", name, imported, why))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
