package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func everyCommand() []*kong.Node { return newParser(&commands{}).Model.Leaves(true) }

func TestTheManualHasEveryCommandAndFlagAndNoOther(t *testing.T) {
	text, err := os.ReadFile("../../../docs/command-line.md")
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(text), "\r\n", "\n")
	overview, _, _ := strings.Cut(page, "\n## ")
	var names, variables []string
	for _, command := range everyCommand() {
		var flags []string
		for _, flag := range command.Flags {
			flags, variables = append(flags, flag.Name), append(variables, flag.Envs...)
		}
		_, section, _ := strings.Cut(page, "\n## "+command.Name+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		checkMentions(t, "flags of "+command.Name, section, "`--([a-z-]+)", flags)
		names = append(names, command.Name)
	}
	checkMentions(t, "commands", overview, "`parlour ([a-z]+)", names)
	checkMentions(t, "variables", page, "`(PARLOUR_[A-Z_]+)", variables)
}

// checkMentions compares the names that a pattern's group finds in a text with those that exist.
func checkMentions(t *testing.T, what, text, pattern string, existing []string) {
	t.Helper()
	var mentioned []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		mentioned = append(mentioned, match[1])
	}
	for _, name := range slices.Concat(existing, mentioned) {
		if exists, isMentioned := slices.Contains(existing, name), slices.Contains(mentioned, name); exists != isMentioned {
			t.Errorf("%s: %q is in the program %t, in docs/command-line.md %t", what, name, exists, isMentioned)
		}
	}
}

func TestEveryCommandsHelpHasExamplesThatParse(t *testing.T) {
	// An example's command line ends where the shell takes over.
	example := regexp.MustCompile(`\bparlour\b([^<>|\n]*)`)
	for _, command := range everyCommand() {
		_, examples, _ := strings.Cut(command.Detail, "Examples:")
		found := example.FindAllStringSubmatch(examples, -1)
		if found == nil {
			t.Errorf("the help of %s has no example", command.Name)
		}
		for _, line := range found {
			if parsed, err := newParser(&commands{}).Parse(strings.Fields(line[1])); err != nil {
				t.Errorf("%s: %v", line[0], err)
			} else if parsed.Selected().Name != command.Name {
				t.Errorf("%s is no example of %s", line[0], command.Name)
			}
		}
	}
}
