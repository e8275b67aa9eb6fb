package server

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// contain turns a panic into an error, so that a fault in one game or board cannot end every room.
// The error says where it happened, and leaves out its value, which may hold a secret.
func contain(do func() error) (err error) {
	defer func() {
		if recover() == nil {
			return
		}
		var places []string
		for depth := range 8 {
			if _, file, line, ok := runtime.Caller(depth + 2); ok { // beyond this function and panic itself
				places = append(places, fmt.Sprintf("%s:%d", path.Base(file), line))
			}
		}
		err = fmt.Errorf("a panic at %s", strings.Join(places, ", "))
	}()
	return do()
}
