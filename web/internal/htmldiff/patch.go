package htmldiff

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Since returns the elements that turn an earlier rendering of a fragment into this one, or the whole
// if earlier is nil. They depend on nothing but the HTML of the two. Each replaces the element that
// has its id, except as these attributes say:
//
//	edit        the attributes that are not given stay
//	keep        and so does the content
//	drop='a b'  but these attributes go
//	keep='3'    so many siblings stay as they are, from this one on
//
// A fragment that stays in an element, but has itself changed, follows that element. End tags at the
// very end of an element are left to the browser's parser. Values are in single quotes, which JSON need
// not escape.
func (f *Fragment) Since(earlier *Fragment) []string {
	if earlier == nil || earlier.name != f.name {
		return []string{f.HTML()}
	}
	p := newPatch()
	defer p.release()
	if p.compare(f, earlier); len(p.ends) == 0 {
		return nil
	}
	if bytes.IndexByte(p.out, '\'') < 0 {
		for i, c := range p.out {
			if c == '"' {
				p.out[i] = '\''
			}
		}
	}
	elements, all, start := make([]string, len(p.ends)), string(p.out), 0
	for i, end := range p.ends {
		elements[i], start = withoutLastEndTags(all[start:end]), end
	}
	return elements
}

// patch holds elements one after another, and where each ends.
type patch struct {
	out  []byte
	ends []int
}

var patches = sync.Pool{New: func() any { return new(patch) }}

func newPatch() *patch { return patches.Get().(*patch) }

func (p *patch) release() {
	p.out, p.ends = p.out[:0], p.ends[:0]
	patches.Put(p)
}

func withoutLastEndTags(html string) string {
	for strings.HasSuffix(html, ">") {
		last := strings.LastIndexByte(html, '<')
		if html[last+1] != '/' {
			break
		}
		html = html[:last]
	}
	return html
}

func (p *patch) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

// compare takes two fragments of the same name.
func (p *patch) compare(now, then *Fragment) {
	if now == then {
		return
	}
	if sameInner := slices.EqualFunc(now.inner, then.inner, sameName); now.skeleton != then.skeleton || !sameInner {
		attributes, content := now.parts()
		oldAttributes, oldContent := then.parts()
		switch {
		case !sameInner || now.local != then.local || content != oldContent && (!now.local || len(now.inner) > 0):
			p.writeAttributes(now.name, attributes, oldAttributes)
			p.write(" edit>")
			p.writeContent(now, then)
			p.ends = append(p.ends, len(p.out))
		case attributes != oldAttributes:
			p.writeAttributes(now.name, attributes, oldAttributes)
			p.write(" keep>")
			p.ends = append(p.ends, len(p.out))
		}
	}
	likely := 0
	for _, inner := range now.inner {
		if was := then.find(inner, likely); was >= 0 {
			p.compare(inner, then.inner[was])
			likely = was + 1
		}
	}
}

func sameName(a, b *Fragment) bool { return a == b || a.nameHash == b.nameHash }

// find returns the index of the inner fragment with the name of another, or -1. It looks first at
// and after a likely index.
func (f *Fragment) find(other *Fragment, likely int) int {
	for step := range f.inner {
		if i := (likely + step) % len(f.inner); sameName(f.inner[i], other) {
			return i
		}
	}
	return -1
}

// writeAttributes leaves the start tag open.
func (p *patch) writeAttributes(name, now, then string) {
	if p.write(name); now == then {
		return
	}
	// Attributes that open both alike need no parsing. Each ends before a space that no quotes are around.
	same := 0
	for i, quoted := 0, false; i < len(now) && i < len(then) && now[i] == then[i]; i++ {
		if now[i] == '"' {
			quoted = !quoted
		} else if now[i] == ' ' && !quoted {
			same = i
		}
	}
	now, then = now[same:], then[same:]
	var buffer [16]attribute // on the stack
	old := slices.AppendSeq(buffer[:0], eachAttribute(then))
	for a := range eachAttribute(now) {
		was := slices.IndexFunc(old, func(b attribute) bool { return a.name == b.name })
		if was < 0 || old[was] != a {
			p.write(" ", a.name, a.value)
		}
		if was >= 0 {
			old = slices.Delete(old, was, was+1)
		}
	}
	if len(old) > 0 {
		p.write(` drop="`, old[0].name)
		for _, a := range old[1:] {
			p.write(" ", a.name)
		}
		p.write(`"`)
	}
}

// attribute's value is as written, `="…"`, or empty.
type attribute struct{ name, value string }

func eachAttribute(attributes string) iter.Seq[attribute] {
	return func(yield func(attribute) bool) {
		for rest := attributes; rest != ""; {
			name := 1 // after the space
			for name < len(rest) && rest[name] != ' ' && rest[name] != '=' {
				name++
			}
			end := name
			if strings.HasPrefix(rest[name:], `="`) {
				end += len(`=""`) + strings.IndexByte(rest[name+len(`="`):], '"')
			}
			if !yield(attribute{rest[1:name], rest[name:end]}) {
				return
			}
			rest = rest[end:]
		}
	}
}

func (p *patch) writeWhole(f *Fragment) {
	rest := f.text
	for _, inner := range f.inner {
		var before string
		before, rest, _ = strings.Cut(rest, hole)
		p.write(before)
		p.writeWhole(inner)
	}
	p.write(rest)
}

// writeContent writes all after a fragment's start tag, with stubs for the fragments that it had before.
func (p *patch) writeContent(now, then *Fragment) {
	_, rest := now.parts()
	for i := 0; i < len(now.inner); {
		inner := now.inner[i]
		var before string
		before, rest, _ = strings.Cut(rest, hole)
		p.write(before)
		was := then.find(inner, i)
		if was < 0 {
			p.writeWhole(inner)
			i++
			continue
		}
		run := 1
		for old := then.after(was); strings.HasPrefix(rest, hole) && strings.HasPrefix(old, hole) && sameName(now.inner[i+run], then.inner[was+run]); run++ {
			rest, old = rest[len(hole):], old[len(hole):]
		}
		p.writeStub(inner, run)
		i += run
	}
	p.write(rest)
}

// after returns what follows one of the holes of the skeleton.
func (f *Fragment) after(index int) string {
	rest := f.text
	for range index + 1 {
		_, rest, _ = strings.Cut(rest, hole)
	}
	return rest
}

func (p *patch) writeStub(first *Fragment, run int) {
	p.write(first.name, " keep")
	if run > 1 {
		p.write(`="`, strconv.Itoa(run), `"`)
	}
	p.write(">")
	if tag := first.tag(); !isVoid(tag) {
		p.write("</", tag, ">")
	}
}
