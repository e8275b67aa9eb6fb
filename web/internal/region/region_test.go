package region

import (
	"slices"
	"testing"
)

func TestSince(t *testing.T) {
	const before = `<main id="m"><p id="a">1</p><div><b id="b">2</b><input id="c" value="3"><br></div></main>`
	for name, test := range map[string]struct {
		after string
		want  []string
	}{
		"nothing changed": {before, nil},
		"two regions changed": {
			`<main id="m"><p id="a">x</p><div><b id="b">2</b><input id="c" value="y"><br></div></main>`,
			[]string{`<p id="a">x</p>`, `<input id="c" value="y">`},
		},
		"the shell changed, and keeps what did not": {
			`<main id="m" lang="ru"><p id="a">x</p><div><b id="b">2</b><input id="c" value="3"><br></div></main>`,
			[]string{
				`<main id="m" lang="ru"><p id="a" data-keep></p><div><b id="b" data-keep></b><input id="c" data-keep><br></div></main>`,
				`<p id="a">x</p>`,
			},
		},
		"one region left and another came": {
			`<main id="m"><p id="a">1</p><div><i id="d"><b id="b">2</b></i><br></div></main>`,
			[]string{`<main id="m"><p id="a" data-keep></p><div><i id="d"><b id="b">2</b></i><br></div></main>`},
		},
	} {
		if got := Parse(test.after).Since(Parse(before)); !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, test.want)
		}
	}
	if got := Parse(before).Since(nil); !slices.Equal(got, []string{before}) {
		t.Errorf("a new connection got %q", got)
	}
}
