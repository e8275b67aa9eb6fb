// Package region finds what changed between two renderings of a page.
//
// A region is any element whose first attribute is its id, so a template marks one just by naming
// it. The HTML must be as templ writes it: every element that is not void closed by an end tag, and
// angle brackets escaped everywhere else.
package region

import "strings"

// Tree is rendered HTML with its regions found. It never changes.
type Tree struct {
	html string
	// regions is in document order, so a region's descendants follow it.
	regions []region
}

type region struct {
	id         string
	tag        string
	start, end int // in html
	after      int // the first region that is not inside this one
}

// Parse finds the regions of one element, which must itself be a region.
func Parse(html string) *Tree {
	type open struct{ index, depth int }
	var stack []open
	t, depth := &Tree{html: html}, 0
	for at := 0; ; {
		skip := strings.IndexByte(html[at:], '<')
		if skip < 0 {
			return t
		}
		start := at + skip
		at = start + strings.IndexByte(html[start:], '>') + 1
		tag, attributes, _ := strings.Cut(html[start+1:at-1], " ")
		if tag[0] != '/' {
			if rest, named := strings.CutPrefix(attributes, `id="`); named {
				id, _, _ := strings.Cut(rest, `"`)
				stack = append(stack, open{len(t.regions), depth})
				t.regions = append(t.regions, region{id: id, tag: tag, start: start})
			}
			if depth++; !isVoid(tag) {
				continue
			}
		}
		depth--
		if top := len(stack) - 1; top >= 0 && stack[top].depth == depth {
			closed := &t.regions[stack[top].index]
			closed.end, closed.after, stack = at, len(t.regions), stack[:top]
		}
	}
}

func isVoid(tag string) bool {
	switch tag {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return true
	default:
		return false
	}
}

// HTML returns what was parsed.
func (t *Tree) HTML() string { return t.html }

// Since returns the elements that turn an earlier tree into this one, or everything if earlier is
// nil. Within them, a region that was there already is an empty element marked data-keep; if it has
// changed, that follows as an element of its own.
func (t *Tree) Since(earlier *Tree) []string {
	if earlier == nil {
		return []string{t.html}
	}
	return t.diff(nil, 0, earlier, 0)
}

func (t *Tree) text(i int) string { return t.html[t.regions[i].start:t.regions[i].end] }

// diff compares region i with region j of the earlier tree, which has the same id.
func (t *Tree) diff(patch []string, i int, earlier *Tree, j int) []string {
	if t.text(i) == earlier.text(j) {
		return patch
	}
	if !t.sameShell(i, earlier, j) {
		shell, changed := t.hollow(i, earlier, j)
		patch = append(patch, shell)
		for _, pair := range changed {
			patch = t.diff(patch, pair[0], earlier, pair[1])
		}
		return patch
	}
	for child, was := i+1, j+1; child < t.regions[i].after; child, was = t.regions[child].after, earlier.regions[was].after {
		patch = t.diff(patch, child, earlier, was)
	}
	return patch
}

// sameShell reports whether two regions differ only inside the regions that they hold.
func (t *Tree) sameShell(i int, earlier *Tree, j int) bool {
	now, then := t.regions[i], earlier.regions[j]
	child, was := i+1, j+1
	for child < now.after && was < then.after {
		a, b := t.regions[child], earlier.regions[was]
		if a.id != b.id || a.tag != b.tag || t.html[now.start:a.start] != earlier.html[then.start:b.start] {
			return false
		}
		now.start, then.start, child, was = a.end, b.end, a.after, b.after
	}
	return child == now.after && was == then.after && t.html[now.start:now.end] == earlier.html[then.start:then.end]
}

// hollow returns region i with a stub for each region inside it that the earlier tree had too, and
// those of them that have changed, as pairs of indexes.
func (t *Tree) hollow(i int, earlier *Tree, j int) (shell string, changed [][2]int) {
	before := map[string]int{}
	for was := j + 1; was < earlier.regions[j].after; was = earlier.regions[was].after {
		before[earlier.regions[was].id] = was
	}
	var out strings.Builder
	at := t.regions[i].start
	for child := i + 1; child < t.regions[i].after; child = t.regions[child].after {
		inner := t.regions[child]
		was, existed := before[inner.id]
		if !existed || earlier.regions[was].tag != inner.tag {
			continue
		}
		out.WriteString(t.html[at:inner.start] + "<" + inner.tag + ` id="` + inner.id + `" data-keep>`)
		if !isVoid(inner.tag) {
			out.WriteString("</" + inner.tag + ">")
		}
		at = inner.end
		if t.text(child) != earlier.text(was) {
			changed = append(changed, [2]int{child, was})
		}
	}
	out.WriteString(t.html[at:t.regions[i].end])
	return out.String(), changed
}
