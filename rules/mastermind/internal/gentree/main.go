// Gentree writes the decision tree that breaks every classic Mastermind code within five guesses,
// and takes the fewest guesses in all. It finds the tree by branch and bound.
//
// Usage:
//
//	gentree FILE
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/parlour/parlour/rules/mastermind/internal/breaker"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gentree FILE")
	}
	text, total := generate(breaker.Classic, breaker.TreeDepth)
	if total >= impossible {
		log.Fatalf("no tree is as shallow as %d guesses", breaker.TreeDepth)
	}
	if err := os.WriteFile(os.Args[1], []byte(text), 0o644); err != nil {
		log.Fatal(err)
	}
	fmt.Println(total, "guesses in all")
}

// generate returns a line of guesses for each code, and how many guesses that is.
func generate(space breaker.Space, depth int) (text string, total int) {
	s := newSolver(space)
	all := make([]index, len(s.codes))
	for i := range all {
		all[i] = index(i)
	}
	if total = s.solve(task{all, depth, all, symmetries(space)}, impossible); total >= impossible {
		return "", impossible
	}
	var lines strings.Builder
	s.write(&lines, "", all, depth)
	return lines.String(), total
}

func (s *solver) write(lines *strings.Builder, path string, set []index, depth int) {
	guess := set[0]
	if len(set) > 2 {
		guess = s.known[key(set, depth)].guess
	}
	path += s.codes[guess].String()
	rest := len(set)
	for _, part := range s.split(set, guess) {
		s.write(lines, path+" ", part, depth-1)
		rest -= len(part)
	}
	if rest > 0 {
		lines.WriteString(path + "\n")
	}
}
