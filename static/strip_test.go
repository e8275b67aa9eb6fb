package static

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestStripKeepsCodeAndLineEnds(t *testing.T) {
	const source = "// why\n\n/**\n * @param {string} a\n */\nfunction f(a) {\n  /** @type {X} */ (a).b = \"//\"; // too\n\t/* one */\n}"
	const want = "function f(a) {\n (a).b = \"//\"; // too\n}\n"
	if got := string(strip([]byte(source))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoSourceHasWhatStripWouldMisread(t *testing.T) {
	opensMidLine := regexp.MustCompile(`\S.*/\*([^*]|\*[^/])*$`)
	err := fs.WalkDir(embedded, ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := embedded.ReadFile(name)
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); strings.Count(line, "`")%2 == 1 || strings.HasSuffix(line, `\`) || opensMidLine.MatchString(line) {
				t.Errorf("%s has a string or a comment that starts in one line and ends in another: %s", name, line)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnyPageWithAnyGameHasAtMost20kBOfScript(t *testing.T) {
	imports := regexp.MustCompile(`(?:from |import |import\()"(\.[^"]+)"`)
	var gather func(name string, sizes map[string]int)
	gather = func(name string, sizes map[string]int) {
		if sizes[name] > 0 {
			return
		}
		file := load().files[name]
		sizes[name] = len(file.gzipped())
		for _, found := range imports.FindAllSubmatch(file.plain, -1) {
			gather(path.Join(path.Dir(name), string(found[1])), sizes)
		}
	}
	pages, _ := fs.Glob(embedded, "js/*.js")
	games, _ := fs.Glob(embedded, "js/games/*.js")
	most := 0
	for _, page := range pages {
		for _, game := range games {
			sizes, total := map[string]int{}, 0
			gather(page, sizes)
			gather(game, sizes)
			for _, size := range sizes {
				total += size
			}
			if most = max(most, total); total > 20_000 {
				t.Errorf("%s with %s is %d bytes, gzipped", page, game, total)
			}
		}
	}
	t.Log("the most is", most)
}
