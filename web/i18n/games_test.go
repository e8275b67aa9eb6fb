package i18n

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	games "github.com/parlour/parlour/rules/catalog"
)

var (
	reasonLiteral = regexp.MustCompile(`(?:rules\.Over\(.*,|Reason:) "([a-z-]+)"`)
	remarkLiteral = regexp.MustCompile(`\bCode(?::|(?:, [\w.]+)* =) "([a-z-]+)"`)
	aboutLiteral  = regexp.MustCompile(`\.About\([^"\n]*"([\w.-]+)"[,)]`)
)

// Seeded matches miss rare endings and remarks, so those are looked for in each game's source.
func TestEveryEndingAndRemarkOfAGameHasAMessage(t *testing.T) {
	for _, game := range games.Games() {
		name := game.Name()
		rules := sourceOf(t, "../../rules", name)
		reasons := matches(reasonLiteral, rules)
		if strings.Contains(rules, "rules.NewContest(") {
			reasons = append(reasons, "solved", "unsolved")
			if !strings.Contains(rules, ".InTurns(") {
				reasons = append(reasons, "better", "tie")
			}
		}
		if len(reasons) == 0 {
			t.Errorf("no reason for the end of a match was found in rules/%s", name)
		}
		var ids []string
		for _, reason := range reasons {
			if !Match(source).Has("room.reason." + reason) {
				ids = append(ids, name+".reason."+reason)
			}
		}
		for _, code := range matches(remarkLiteral, rules) {
			ids = append(ids, name+".coach."+code)
		}
		for _, id := range matches(aboutLiteral, sourceOf(t, "../internal/boards", name)) {
			ids = append(ids, id+".you", id+".other")
		}
		for _, id := range slices.DeleteFunc(ids, Match(source).Has) {
			t.Errorf("the message %s is missing", id)
		}
	}
}

// sourceOf returns the Go text of a game's package in a folder, without its tests.
func sourceOf(t *testing.T, folder, game string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, game, "*.go"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no package %s (error %v)", folder, game, err)
	}
	var source strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			source.Write(text)
		}
	}
	return source.String()
}

func matches(pattern *regexp.Regexp, source string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(source, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestEveryCommentAndSealedGuessOfAGameHasAMessage(t *testing.T) {
	topicLiteral := regexp.MustCompile(`Topic: "([a-z-]+)"`)
	for _, game := range games.Games() {
		name := game.Name()
		rules := sourceOf(t, "../../rules", name)
		topics, ids := matches(topicLiteral, rules), []string{}
		if strings.Contains(rules, "rules.Lead(") {
			topics = append(topics, "leads", "level")
		}
		if strings.Contains(rules, ".Commentary(") {
			topics = append(topics, "solved", "failed")
		}
		if len(topics) == 0 && strings.Contains(rules, "Commentator:") {
			t.Errorf("no comment was found in rules/%s", name)
		}
		for _, topic := range topics {
			if !Match(source).Has("board.comment." + topic) {
				ids = append(ids, name+".comment."+topic)
			}
		}
		if strings.Contains(rules, ") ReadSealed(") {
			ids = append(ids, name+".sealed.heading", name+".sealed.hint")
		}
		for _, id := range slices.DeleteFunc(ids, Match(source).Has) {
			t.Errorf("the message %s is missing", id)
		}
	}
}
