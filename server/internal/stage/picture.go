package stage

import (
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web"
)

// picture is a frame that remembers its patches, so that a crowd which is in step shares one.
type picture struct {
	frame *web.Frame
	// number stands for the picture in later ones, which must not keep it alive.
	number uint64

	mu sync.Mutex // held while a patch is made
	// asked is set by the first reader. Nothing is kept until there is a second, since most
	// pictures have one, and a quiet connection would keep its last patch for ever.
	asked   bool
	patches atomic.Pointer[keptPatch]
}

// keptPatch is a list that only grows at its head, so it is read without a lock.
type keptPatch struct {
	from     uint64 // the number of the earlier picture; 0 is none
	messages [][]byte
	next     *keptPatch
}

var pictures atomic.Uint64

func newPicture(frame *web.Frame) *picture {
	return &picture{frame: frame, number: pictures.Add(1)}
}

// since returns the patch from an earlier picture, or from nothing, unless there is no change.
// The caller may append to the result, but not change it.
func (p *picture) since(earlier *picture) [][]byte {
	if earlier == nil {
		earlier = &picture{}
	}
	if kept := p.kept(earlier.number); kept != nil {
		return kept.messages
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if kept := p.kept(earlier.number); kept != nil {
		return kept.messages
	}
	var messages [][]byte
	if html := p.frame.Since(earlier.frame); html != nil {
		message := wire.Patch{Type: "patch", HTML: html}
		if earlier.frame == nil {
			message.Version = static.Version()
		}
		messages = [][]byte{wire.Encode(&message)}
	}
	if p.asked {
		p.patches.Store(&keptPatch{earlier.number, messages, p.patches.Load()})
	}
	p.asked = true
	return messages
}

func (p *picture) kept(from uint64) *keptPatch {
	kept := p.patches.Load()
	for kept != nil && kept.from != from {
		kept = kept.next
	}
	return kept
}
