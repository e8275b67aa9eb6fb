package breaker

import (
	_ "embed" // for the tree
	"strings"
	"sync"
)

//go:generate go run ../gentree tree.txt

// Classic is the space that the decision tree covers.
var Classic = Space{Places: 4, Symbols: 6, Repeats: true}

// TreeDepth is the most guesses that the decision tree takes.
const TreeDepth = 5

// treeText has a line for each code: the guesses that lead to it, of which it is the last.
//
//go:embed tree.txt
var treeText string

type node struct {
	guess Code
	next  map[Clue]*node
}

var tree = sync.OnceValue(func() *node {
	root := &node{next: map[Clue]*node{}}
	for line := range strings.Lines(treeText) {
		guesses := strings.Fields(line)
		at, code := root, Parse(guesses[len(guesses)-1])
		for _, guess := range guesses {
			at.guess = Parse(guess)
			if at.guess == code {
				break
			}
			clue := code.Clue(at.guess)
			if at.next[clue] == nil {
				at.next[clue] = &node{next: map[Clue]*node{}}
			}
			at = at.next[clue]
		}
	}
	return root
})

// fromTree returns the optimal guess, if every guess so far has followed the decision tree.
func (s Space) fromTree(clues []Clue) (guess Code, ok bool) {
	if s != Classic {
		return Code{}, false
	}
	at := tree()
	for _, clue := range clues {
		if at = at.next[clue]; at == nil {
			return Code{}, false
		}
	}
	return at.guess, true
}
