// Package region draws pages as trees of regions, and finds what changed between two of them.
//
// A region is any element whose first attribute is its id, so a template marks one just by naming
// it. The HTML must be as templ writes it: every element that is not void closed by an end tag,
// every value in double quotes, and angle brackets escaped everywhere else.
package region

import "strings"

// hole stands in a region's shell for a region inside it. No text can be taken for one.
const hole = "<>"

// Region is a drawn element. It never changes, so the pages in which it reads the same share it.
type Region struct {
	// shell is the element with a hole for each of inner.
	shell string
	inner []*Region
	hash  uint64
	// name is how shell begins, up to the end of the id: `<p id="a"`.
	name string
	// content is where the start tag has ended.
	content int32
	// local says that a script owns the content, which must be restored when it lets go.
	local bool
}

func newRegion(shell string, inner []*Region, hash uint64) *Region {
	id, content := strings.IndexByte(shell, '"')+1, strings.IndexByte(shell, '>')+1
	name := shell[:id+strings.IndexByte(shell[id:], '"')+1]
	local := strings.Contains(shell[len(name):content], "data-local")
	return &Region{shell: shell, inner: inner, hash: hash, name: name, content: int32(content), local: local}
}

// HTML returns the whole element.
func (r *Region) HTML() string {
	var out strings.Builder
	out.Grow(r.size())
	r.write(&out)
	return out.String()
}

func (r *Region) size() int {
	size := len(r.shell)
	for _, inner := range r.inner {
		size += inner.size() - len(hole)
	}
	return size
}

func (r *Region) write(out *strings.Builder) {
	rest := r.shell
	for _, inner := range r.inner {
		var before string
		before, rest, _ = strings.Cut(rest, hole)
		out.WriteString(before)
		inner.write(out)
	}
	out.WriteString(rest)
}

func (r *Region) tag() string { return r.name[1:strings.IndexByte(r.name, ' ')] }

// parts returns the attributes that follow the id, and all that follows the start tag.
func (r *Region) parts() (attributes, content string) {
	return r.shell[len(r.name) : r.content-1], r.shell[r.content:]
}

func isVoid(tag string) bool {
	switch tag {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return true
	default:
		return false
	}
}
