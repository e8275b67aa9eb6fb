package web_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// sourcesIn returns the text of the files with an extension, by name.
func sourcesIn(t *testing.T, folder, extension string) map[string]string {
	t.Helper()
	files, texts := os.DirFS(folder), map[string]string{}
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != extension {
			return err
		}
		text, err := fs.ReadFile(files, name)
		texts[name] = string(text)
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("%d files in %s: %v", len(texts), folder, err)
	}
	return texts
}

func TestEveryClassInTheStyleSheetsIsInATemplateOrAScript(t *testing.T) {
	word, used := regexp.MustCompile(`[\w-]+`), map[string]bool{}
	for folder, extension := range map[string]string{".": ".templ", "../static/js": ".js"} {
		for _, text := range sourcesIn(t, folder, extension) {
			for _, name := range word.FindAllString(text, -1) {
				used[name] = true
			}
		}
	}
	selector, class := regexp.MustCompile(`[^{};]*\{`), regexp.MustCompile(`\.([a-z][\w-]*)`)
	for name, text := range sourcesIn(t, "../static/dist/css", ".css") {
		for _, found := range class.FindAllStringSubmatch(strings.Join(selector.FindAllString(text, -1), " "), -1) {
			isComputed := strings.HasPrefix(found[1], "flask-")
			if !used[found[1]] && !isComputed {
				t.Errorf("%s: nothing has the class %s", name, found[1])
			}
		}
	}
}
