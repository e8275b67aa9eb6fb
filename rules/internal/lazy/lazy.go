// Package lazy compiles regular expressions on first use. All those of the games would add more than
// a millisecond to every start of the program.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled expression. That panics if it is malformed.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
