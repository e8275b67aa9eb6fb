package htmldiff

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a-h/templ"
)

func drawn(t *testing.T, parts ...templ.Component) *Fragment {
	t.Helper()
	r, err := Draw(templ.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSince(t *testing.T) {
	const (
		page = `<main id="m"><p id="a" class="x y" hidden title="">1</p><div><b id="b">2</b><input id="c" value="3"><br></div></main>`
		list = `<ol id="l"><li id="1">a</li><li id="2">b</li><li id="3">c</li> <li id="4">d</li></ol>`
	)
	for name, test := range map[string]struct {
		before  string
		changes []string
		want    []string
	}{
		"nothing changed": {page, nil, nil},
		"two fragments changed": {
			page, []string{">2<", ">x<", `"3"`, `"y"`}, []string{`<b id='b' edit>x`, `<input id='c' value='y' keep>`},
		},
		"attributes came and went": {
			page, []string{` hidden title=""`, ` lang="ru" inert`}, []string{`<p id='a' lang='ru' inert drop='hidden title' keep>`},
		},
		"the content changed, and one attribute of three": {page, []string{` hidden title="">1`, ` title="">x`}, []string{`<p id='a' drop='hidden' edit>x`}},
		"an apostrophe needs the other quotes":            {page, []string{`"3"`, `"it's"`}, []string{`<input id="c" value="it's" keep>`}},
		"a script took the content over":                  {page, []string{`id="b"`, `id="b" data-local`}, []string{`<b id='b' data-local edit>2`}},
		"a script has the content":                        {`<b id="b" title="1" data-local>1</b>`, []string{"1", "2"}, []string{`<b id='b' title='2' keep>`}},
		"the skeleton changed, and keeps what did not": {
			page, []string{"<br>", "<hr>", ">2<", ">x<"},
			[]string{`<main id='m' edit><p id='a' keep></p><div><b id='b' keep='2'></b><hr>`, `<b id='b' edit>x`},
		},
		"one fragment left and another came": {
			page, []string{`<b id="b">2</b><input id="c" value="3">`, `<i id="d"><b id="b">2</b></i>`},
			[]string{`<main id='m' edit><p id='a' keep></p><div><i id='d'><b id='b'>2</b></i><br>`},
		},
		"a list moved on": {
			list, []string{`<li id="1">a</li>`, "", "</ol>", `<li id="5">e</li></ol>`},
			[]string{`<ol id='l' edit><li id='2' keep='2'></li> <li id='4' keep></li><li id='5'>e`},
		},
		"only those that were neighbours make a run": {
			list, []string{`<li id="2">b</li>`, "", "> <", "><"},
			[]string{`<ol id='l' edit><li id='1' keep></li><li id='3' keep></li><li id='4' keep>`},
		},
	} {
		after := strings.NewReplacer(test.changes...).Replace(test.before)
		earlier := drawn(t, templ.Raw(test.before))
		for range 2 {
			now := drawn(t, templ.Raw(after))
			if got := now.Since(earlier); !slices.Equal(got, test.want) {
				t.Errorf("%s:\n got %q\nwant %q", name, got, test.want)
			}
			if got := now.Since(nil); !slices.Equal(got, []string{after}) {
				t.Errorf("%s: a new connection got %q", name, got)
			}
			recent.sets.Store(nil) // what is remembered must not show in a patch
		}
	}
}

func TestOnlyOneFragmentCanBeDrawn(t *testing.T) {
	for _, html := range []string{"", "<p>1</p>", `<p><b id="a"></b></p>`, `<p id="a"></p><p id="b"></p>`} {
		if _, err := Draw(templ.Raw(html)); !errors.Is(err, errNotAFragment) {
			t.Errorf("%q: %v", html, err)
		}
	}
}

func TestAMemoRendersAKeyOnceAndNeverMistakesIt(t *testing.T) {
	rendered := 0
	item := Memo(func(n int) templ.Component {
		rendered++
		return templ.Raw(fmt.Sprintf(`<i id="n">%d</i>`, n))
	})
	const keys = 5 * cacheSets // more than fit
	for n := range keys {
		for range 2 {
			got := drawn(t, templ.Raw(`<p id="p">`), item(n), templ.Raw("</p>")).HTML()
			if want := fmt.Sprintf(`<p id="p"><i id="n">%d</i></p>`, n); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
	if rendered != keys {
		t.Errorf("%d keys were rendered %d times", keys, rendered)
	}
}

func TestAMemoWithSlotsIsRenderedOnceForAllModels(t *testing.T) {
	rendered := 0
	text := func(model string) templ.Component { return templ.Raw(`<i id="text">` + model + "</i>") }
	inner := Constant(templ.Join(templ.Raw(`<b id="inner">`), Slot(text), templ.Raw("</b>")))
	outer := Memo(func(class string) templ.Component {
		rendered++
		return templ.Join(templ.Raw(`<p id="outer" class="`+class+`">`), inner, templ.Raw("</p>"))
	})
	for _, model := range []string{"one", "two", "one"} {
		want := `<p id="outer" class="x"><b id="inner"><i id="text">` + model + "</i></b></p>"
		alone, err := Draw(Fill(outer("x"), model))
		if nested := drawn(t, Fill(outer("x"), model)); err != nil || alone.HTML() != want || nested.HTML() != want {
			t.Errorf("got %s and %s, and %v", alone.HTML(), nested.HTML(), err)
		}
	}
	if _, err := Draw(outer("x")); rendered != 1 || !errors.Is(err, errUnfilled) {
		t.Errorf("it was rendered %d times, and without a model gives %v", rendered, err)
	}
}
