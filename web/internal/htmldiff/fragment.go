package htmldiff

import (
	"hash/maphash"
	"slices"
	"strings"
)

// hole stands in a skeleton for an inner fragment. Text cannot be mistaken for it, since templ
// escapes angle brackets.
const hole = "<>"

// Fragment is a rendered element. It never changes, so pages can share it.
type Fragment struct {
	*skeleton
	inner []*Fragment
	// open is nil in a frame. In what a [Memo] keeps it may be the slot that this stands for, or [around].
	open *slot
}

// skeleton is the text of a fragment, with a hole for each fragment inside it.
type skeleton struct {
	text string
	// name is how text begins, up to the end of the id: `<p id="a"`.
	name string
	// nameHash stands for the name in comparisons, which then need not read the text of an old frame.
	// It has 64 bits and a random seed, so two names of one page do not collide.
	nameHash uint64
	// content is the offset in text just after the start tag.
	content int32
	// local is set by data-local: a script owns the content, so a patch leaves that out, until it
	// removes the attribute.
	local bool
	// leaf is the fragment of a skeleton that has no holes.
	leaf Fragment
}

var recent cache[skeleton]

// newFragment shares the skeleton with any that was drawn lately and reads the same. That spares an
// allocation now, a comparison in the next patch, and a copy in each quiet room.
func newFragment(text []byte, inner []*Fragment) *Fragment {
	hash := maphash.Bytes(seed, text)
	s := recent.find(hash, func(s *skeleton) bool { return s.text == string(text) })
	if s == nil {
		s = newSkeleton(string(text))
		recent.add(hash, s)
	}
	if len(inner) == 0 {
		return &s.leaf
	}
	f := &Fragment{skeleton: s, inner: slices.Clone(inner)}
	if slices.ContainsFunc(inner, func(inner *Fragment) bool { return inner.open != nil }) {
		f.open = around
	}
	return f
}

func newSkeleton(text string) *skeleton {
	id, content := strings.IndexByte(text, '"')+1, strings.IndexByte(text, '>')+1
	name := text[:id+strings.IndexByte(text[id:], '"')+1]
	s := &skeleton{text: text, name: name, nameHash: maphash.String(seed, name), content: int32(content), local: strings.Contains(text[len(name):content], "data-local")}
	s.leaf.skeleton = s
	return s
}

// HTML returns the whole element.
func (f *Fragment) HTML() string {
	p := newPatch()
	defer p.release()
	p.writeWhole(f)
	return string(p.out)
}

func (s *skeleton) tag() string { return s.name[1:strings.IndexByte(s.name, ' ')] }

// parts returns the attributes that follow the id, and all that follows the start tag.
func (s *skeleton) parts() (attributes, content string) {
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
