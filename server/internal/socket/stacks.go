package socket

import (
	"iter"
	"sync"
)

// maxSpareStacks is how many stacks wait to be borrowed again. Each command that waits for the disk holds one.
const maxSpareStacks = 256

// stackPool runs calls on coroutines whose stacks have already grown, so that each socket's goroutine
// keeps a small one. Otherwise a garbage collection would shrink thousands of stacks, and hold up moves
// for a third of a second. Switching to a coroutine does not involve the scheduler. The zero value is ready.
type stackPool struct {
	mu    sync.Mutex
	spare []*stack
}

type stack struct {
	call   func()
	resume func() (struct{}, bool)
	stop   func()
}

// run returns when call has.
func (p *stackPool) run(call func()) {
	s := p.take()
	s.call = call
	s.resume()
	s.call = nil
	p.put(s)
}

func (p *stackPool) take() *stack {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.spare) - 1; last >= 0 {
		s := p.spare[last]
		p.spare = p.spare[:last]
		return s
	}
	s := new(stack)
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		for again := true; again; again = yield(struct{}{}) {
			s.call()
		}
	})
	return s
}

func (p *stackPool) put(s *stack) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.spare) == maxSpareStacks {
		s.stop()
		return
	}
	p.spare = append(p.spare, s)
}

// close ends the coroutines. No call may be under way.
func (p *stackPool) close() {
	for _, s := range p.spare {
		s.stop()
	}
	p.spare = nil
}
