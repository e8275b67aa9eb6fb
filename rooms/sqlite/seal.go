package sqlite

import (
	"fmt"
	"io"
	"os"
)

// Checking every page would make a start as slow as the file is long. So a clean stop notes the
// file's size and time in the lock file, and a long file is checked only if something else has
// touched it since. A log left by a crash shows as well that Parlour was the last to write.

// alwaysChecked is the size up to which the check takes a few milliseconds.
const alwaysChecked = 4 << 20

// sealOf is empty for a file that cannot be found.
func sealOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
}

func needsCheck(path string, lock *os.File) bool {
	sealed, _ := io.ReadAll(io.NewSectionReader(lock, 0, 64))
	return size(path) <= alwaysChecked || size(path+"-wal") == 0 && string(sealed) != sealOf(path)
}

// seal may fail, which costs the next start a check.
func seal(path string, lock *os.File) {
	if lock.Truncate(0) == nil {
		_, _ = lock.WriteAt([]byte(sealOf(path)), 0)
	}
}
