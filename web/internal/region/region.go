// Package region draws pages as trees of regions, and finds what changed between two of them.
//
// A region is any element whose first attribute is its id, so a template marks one just by naming
// it. The HTML must be as templ writes it: every element that is not void closed by an end tag,
// every value in double quotes, and angle brackets escaped everywhere else.
package region

import (
	"hash/maphash"
	"slices"
	"strings"
)

// hole stands in a region's shell for a region inside it. No text can be taken for one.
const hole = "<>"

// Region is a drawn element. It never changes, so pages can share it.
type Region struct {
	*shell
	inner []*Region
}

// shell is the text of a region, with a hole for each region inside it.
type shell struct {
	text string
	// name is how text begins, up to the end of the id: `<p id="a"`.
	name string
	// content is where the start tag has ended.
	content int32
	// local says that a script owns the content, which must be restored when it lets go.
	local bool
	// leaf is the region of a shell that has no holes.
	leaf Region
}

var recent cache[shell]

// newRegion shares the shell with any that was drawn lately and reads the same. That spares an
// allocation now, a comparison in the next patch, and a copy in each quiet room.
func newRegion(text []byte, inner []*Region) *Region {
	hash := maphash.Bytes(seed, text)
	s := recent.find(hash, func(s *shell) bool { return s.text == string(text) })
	if s == nil {
		s = newShell(string(text))
		recent.add(hash, s)
	}
	if len(inner) == 0 {
		return &s.leaf
	}
	return &Region{s, slices.Clone(inner)}
}

func newShell(text string) *shell {
	id, content := strings.IndexByte(text, '"')+1, strings.IndexByte(text, '>')+1
	name := text[:id+strings.IndexByte(text[id:], '"')+1]
	s := &shell{text: text, name: name, content: int32(content), local: strings.Contains(text[len(name):content], "data-local")}
	s.leaf.shell = s
	return s
}

// HTML returns the whole element.
func (r *Region) HTML() string {
	p := newPatch()
	defer p.release()
	p.writeWhole(r)
	return string(p.out)
}

func (s *shell) tag() string { return s.name[1:strings.IndexByte(s.name, ' ')] }

// parts returns the attributes that follow the id, and all that follows the start tag.
func (s *shell) parts() (attributes, content string) {
	return s.text[len(s.name) : s.content-1], s.text[s.content:]
}

func isVoid(tag string) bool {
	switch tag {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return true
	default:
		return false
	}
}
