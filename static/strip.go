package static

import "bytes"

// strip takes out of a script or a style sheet its indentation, its empty lines and the comments that
// have lines of their own, which are two fifths of what a phone would download. Line ends stay, so
// the meaning does too, as long as no string runs over several lines. A test sees to that.
func strip(source []byte) (stripped []byte) {
	inComment := false
	for line := range bytes.Lines(source) {
		line = bytes.TrimSpace(line)
		if inComment || bytes.HasPrefix(line, []byte("/*")) {
			var ended bool
			_, line, ended = bytes.Cut(line, []byte("*/"))
			inComment = !ended
		}
		if len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) {
			stripped = append(append(stripped, line...), '\n')
		}
	}
	return stripped
}
