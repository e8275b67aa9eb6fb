package socket

import "sync"

// maxIdle is how many goroutines of the pool may wait for more work. The rest end.
const maxIdle = 16

// workerPool runs tasks on as few goroutines as will do. One goroutine for each task would grow a fresh
// stack for every delivery, and a fixed number could all be stuck on peers that do not read. So
// while tasks wait, one more goroutine is always starting: it gets to run when a processor is
// free or a task blocks, and otherwise finds the queue empty. The zero value is ready.
type workerPool struct {
	mu             sync.Mutex
	urgent, others queue
	starting       bool
	// idle wakes the goroutines that wait for work, with true, or ends them, with false.
	idle    []chan bool
	working sync.WaitGroup
	closed  bool
}

type task interface{ sendUpdates() }

// add never blocks. An urgent task goes before all others.
func (p *workerPool) add(t task, urgent bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	q := &p.others
	if urgent {
		q = &p.urgent
	}
	if !p.closed {
		q.tasks = append(q.tasks, t)
		p.startWorker()
	}
}

// startWorker wakes or starts a goroutine, unless one is already starting. It needs mu.
func (p *workerPool) startWorker() {
	if p.starting {
		return
	}
	p.starting = true
	if last := len(p.idle) - 1; last >= 0 {
		p.idle[last] <- true
		p.idle = p.idle[:last]
	} else {
		p.working.Go(p.work)
	}
}

func (p *workerPool) work() {
	wake := make(chan bool, 1)
	for again := true; again; again = <-wake {
		p.mu.Lock()
		p.starting = false
		for t := p.take(); t != nil; t = p.take() {
			p.mu.Unlock()
			t.sendUpdates()
			p.mu.Lock()
		}
		if p.closed || len(p.idle) == maxIdle {
			p.mu.Unlock()
			return
		}
		p.idle = append(p.idle, wake)
		p.mu.Unlock()
	}
}

// take returns nil if no task waits. It needs mu.
func (p *workerPool) take() task {
	t := p.urgent.pop()
	if t == nil {
		t = p.others.pop()
	}
	if !p.urgent.isEmpty() || !p.others.isEmpty() {
		p.startWorker()
	}
	return t
}

// close takes no more tasks, and waits for those that it has.
func (p *workerPool) close() {
	p.mu.Lock()
	p.closed = true
	for _, wake := range p.idle {
		wake <- false
	}
	p.idle = nil
	p.mu.Unlock()
	p.working.Wait()
}

// queue is first in, first out.
type queue struct {
	tasks []task
	next  int // the first that is still to be done
}

func (q *queue) isEmpty() bool { return q.next == len(q.tasks) }

func (q *queue) pop() (t task) {
	if q.isEmpty() {
		return nil
	}
	t, q.tasks[q.next] = q.tasks[q.next], nil
	if q.next++; q.next > len(q.tasks)/2 { // reusing the start keeps a queue that never empties from growing
		waiting := copy(q.tasks, q.tasks[q.next:])
		clear(q.tasks[waiting:])
		q.tasks, q.next = q.tasks[:waiting], 0
	}
	return t
}
