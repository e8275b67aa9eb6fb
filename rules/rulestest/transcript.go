package rulestest

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
)

var update = flag.Bool("update", false, "rewrite testdata/transcript.txt")

// Script is one match of a transcript, played to its end. Lines that are refused are welcome.
type Script struct {
	Options rules.Options
	// Lines are a seat and a move, such as "0 b2".
	Lines []string
}

const transcriptHeading = `# What each viewer learns from each move: the fields of their view that changed.
# Written by "go test -update". A line that tells the wrong viewer a secret is a leak.
`

func checkTranscript(t *testing.T, suite Suite) {
	if len(suite.Scripts) == 0 {
		t.Fatal("the suite has no script")
	}
	var out strings.Builder
	out.WriteString(transcriptHeading)
	for _, script := range suite.Scripts {
		transcribe(t, &out, suite.Game, script)
	}
	path := filepath.Join("testdata", "transcript.txt")
	if *update {
		if err := errors.Join(os.MkdirAll("testdata", 0o750), os.WriteFile(path, []byte(out.String()), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; run with -update to write it", err)
	}
	if out.String() != string(want) {
		t.Errorf("%s is out of date; run with -update and read the diff", path)
	}
}

func transcribe(t *testing.T, out *strings.Builder, game *rules.Game, script Script) {
	match := Start(t, game, script.Options)
	fmt.Fprintf(out, "\n=== %s, %s\n", game.Name(), describe(script.Options))
	known := map[rules.Seat]fields{}
	writeNews(t, out, match, known)
	for _, line := range script.Lines {
		fmt.Fprintf(out, "\n> %s\n", line)
		next, played, err := match.Play(splitLine(t, line))
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
			fmt.Fprintf(out, "  refused: %s %v, at %v\n", refusal.Code, refusal.Args, refusal.At)
			continue
		}
		match = next
		fmt.Fprintf(out, "  others read %q, answered %q, then %s\n", played.Public, played.Answer, encode(t, match.Status()))
		writeNews(t, out, match, known)
	}
	if match.Status().Outcome == nil {
		t.Errorf("the script for %s stops before the match does", describe(script.Options))
	}
}

// writeNews prints each changed field once, with the viewers who learnt it.
func writeNews(t *testing.T, out *strings.Builder, match rules.Match, known map[rules.Seat]fields) {
	learnt := map[string][]string{}
	audience := []rules.Seat{0, 1, rules.Spectator}
	for _, viewer := range audience {
		var view any
		if err := json.Unmarshal([]byte(encode(t, match.View(viewer))), &view); err != nil {
			t.Fatal(err)
		}
		now := fields{}
		now.add(t, "view", view)
		for _, change := range now.since(known[viewer]) {
			learnt[change] = append(learnt[change], viewer.String())
		}
		known[viewer] = now
	}
	for _, change := range slices.Sorted(maps.Keys(learnt)) {
		who := strings.Join(learnt[change], ", ")
		if len(learnt[change]) == len(audience) {
			who = "all"
		}
		fmt.Fprintf(out, "  %-12s %s\n", who, change)
	}
}

// fields is a view cut into short JSON values, by path.
type fields map[string]string

func (f fields) add(t *testing.T, path string, value any) {
	const fitsALine = 60
	text := encode(t, value)
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case isObject && (len(text) > fitsALine || path == "view"):
		for name, part := range object {
			f.add(t, path+"."+name, part)
		}
	case isList && len(text) > fitsALine:
		for i, part := range list {
			f.add(t, fmt.Sprintf("%s[%02d]", path, i), part)
		}
	default:
		f[path] = text
	}
}

func (f fields) since(before fields) (changes []string) {
	for path, text := range f {
		if before[path] != text {
			changes = append(changes, strings.TrimPrefix(path, "view.")+" = "+text)
		}
	}
	return changes
}
