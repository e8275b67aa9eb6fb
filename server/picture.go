package server

import (
	"sync"
	"sync/atomic"

	"github.com/parlour/parlour/static"
	"github.com/parlour/parlour/web"
)

// picture is a frame that remembers its patches, so that a crowd which is in step shares one.
type picture struct {
	frame *web.Frame
	// number stands for the picture in later ones, which must not keep it alive.
	number uint64

	mu      sync.Mutex
	patches map[uint64][]byte // by the number of the earlier picture; 0 is none
}

var pictures atomic.Uint64

func newPicture(frame *web.Frame) *picture {
	return &picture{frame: frame, number: pictures.Add(1), patches: map[uint64][]byte{}}
}

// since returns the patch from an earlier picture, or from nothing, unless there is no change.
func (p *picture) since(earlier *picture) [][]byte {
	message := patchMessage{Type: "patch"}
	if earlier == nil {
		earlier, message.Version = &picture{}, static.Version()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	patch, known := p.patches[earlier.number]
	if !known {
		if message.HTML = p.frame.Since(earlier.frame); message.HTML != nil {
			patch = encode(message)
		}
		p.patches[earlier.number] = patch
	}
	if patch == nil {
		return nil
	}
	return [][]byte{patch}
}
