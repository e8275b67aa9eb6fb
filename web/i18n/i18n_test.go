package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Refusals and messages that no other test reaches are found here, in the source.
func TestEveryIDInTheSourceHasAMessage(t *testing.T) {
	found := 0
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if code, ok := refusalConstant(node); ok && !Match(source).Has(refusalID(code, path)) {
				t.Errorf("%s: the refusal %q has no message", path, code)
			}
			if id, args, ok := messageCall(node, path); ok {
				found++
				if text := Match(source).T(id, args...); strings.Contains(text, Missing) {
					t.Errorf("%s: %s", path, text)
				}
			}
		}
		return nil
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d uses: %v", found, err)
	}
}

var refusalName = regexp.MustCompile(`^[Rr]efusal[A-Z]`)

// refusalConstant recognises RefusalName = "code".
func refusalConstant(node ast.Node) (code string, ok bool) {
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 || !refusalName.MatchString(spec.Names[0].Name) {
		return "", false
	}
	code = literal(spec.Values[0])
	return code, code != ""
}

// messageCall recognises T("id", …) and Refuse("code", …), and makes up values for the arguments.
func messageCall(node ast.Node, path string) (id string, args []any, ok bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || call.Ellipsis.IsValid() {
		return "", nil, false
	}
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	id = literal(call.Args[0])
	if name == nil || id == "" || name.Name != "T" && name.Name != "Refuse" {
		return "", nil, false
	}
	if name.Name == "Refuse" {
		id = refusalID(id, path)
	}
	for i := 1; i < len(call.Args); i += 2 {
		args = append(args, literal(call.Args[i]), 1)
	}
	return id, args, true
}

// refusalID prefers a game's own message for a code that is in the game's folder.
func refusalID(code, path string) string {
	id, folders := "refusal."+code, strings.Split(filepath.ToSlash(path), "/")
	if own := folders[3] + "." + id; folders[2] == "rules" && Match(source).Has(own) {
		return own
	}
	return id
}

func literal(expr ast.Expr) (text string) {
	if lit, ok := expr.(*ast.BasicLit); ok {
		text, _ = strconv.Unquote(lit.Value)
	}
	return text
}

func TestPluralForms(t *testing.T) {
	for code, want := range map[string]string{
		"en":      "other one other other other other other",
		"de":      "other one other other other other other",
		"es":      "other one other other other other other",
		"fr":      "one one other other other other other",
		"ru":      "many one few many many one few",
		"sr-Cyrl": "other one few other other one few",
		"sr-Latn": "other one few other other one few",
	} {
		var got []string
		for _, n := range []int{0, 1, 2, 5, 11, 21, 22} {
			got = append(got, Match(code).pluralForm(n))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %v, want %s", code, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	for header, want := range map[string]string{
		"":                        "en",
		"not a header":            "en",
		"ja":                      "en",
		"ru-RU,ru;q=0.9,en;q=0.8": "ru",
		"ja,ru;q=0.5":             "ru",
		"de-AT,ru;q=0.5":          "de",
		"es-419":                  "es",
		"fr-CA":                   "fr",
		"hr-HR,en;q=0.5":          "sr-Latn",
		"bs":                      "sr-Latn",
		"cnr":                     "sr-Latn",
		"sr-ME":                   "sr-Latn",
		"sr":                      "sr-Cyrl",
		"sr-RS":                   "sr-Cyrl",
		"sr-Cyrl":                 "sr-Cyrl",
		"sr-Latn-RS":              "sr-Latn",
	} {
		if got := Match(header).Code; got != want {
			t.Errorf("%q gives %s, want %s", header, got, want)
		}
	}
	if got := Match("sr-Latn", "ru").Code; got != "sr-Latn" {
		t.Errorf("a choice lost to the browser's header: %s", got)
	}
}

func TestArgumentsAreNeitherExpandedNorTransliterated(t *testing.T) {
	got := Match("sr-Latn").T("refusal.unknown-option", "option", "Жика {known}", "known", "size")
	if want := "Ne postoji opcija „Жика {known}“. Postoje: size."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
