package static

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestAnyPageWithAnyGameHasAtMost20kBOfScript(t *testing.T) {
	imports := regexp.MustCompile(`(?:from|import|import\()"(\.[^"]+)"`)
	var gather func(name string, sizes map[string]int)
	gather = func(name string, sizes map[string]int) {
		if sizes[name] > 0 {
			return
		}
		file := load().files[name]
		sizes[name] = len(file.gzipped())
		for _, found := range imports.FindAllSubmatch(file.plain(), -1) {
			gather(path.Join(path.Dir(name), string(found[1])), sizes)
		}
	}
	pages, _ := fs.Glob(embedded, "dist/js/*.js")
	games, _ := fs.Glob(embedded, "dist/js/games/*.js")
	most := 0
	for _, page := range pages {
		for _, game := range games {
			sizes, total := map[string]int{}, 0
			gather(strings.TrimPrefix(page, "dist/"), sizes)
			gather(strings.TrimPrefix(game, "dist/"), sizes)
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
