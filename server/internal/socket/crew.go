package socket

import "sync"

// maxResting is how many goroutines of the crew may wait for more work. The rest end.
const maxResting = 16

// crew runs tasks on as few goroutines as will do. One goroutine for each task would grow a fresh
// stack for every delivery, and a fixed number could all be stuck on peers that do not read. So
// while tasks wait, one more goroutine is always on its way: it gets to run when a processor is
// free or a task blocks, and otherwise finds the queue empty. The zero value is ready.
type crew struct {
	mu       sync.Mutex
	tasks    []task
	next     int // the first of tasks that is still to be done
	summoned bool
	// resting wakes the goroutines that wait for work, with true, or ends them, with false.
	resting []chan bool
	working sync.WaitGroup
	closed  bool
}

type task interface{ catchUp() }

// add never blocks.
func (c *crew) add(t task) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.tasks = append(c.tasks, t)
		c.summon()
	}
}

// summon needs mu.
func (c *crew) summon() {
	if c.summoned {
		return
	}
	c.summoned = true
	if last := len(c.resting) - 1; last >= 0 {
		c.resting[last] <- true
		c.resting = c.resting[:last]
	} else {
		c.working.Go(c.work)
	}
}

func (c *crew) work() {
	called := make(chan bool, 1)
	for again := true; again; again = <-called {
		c.mu.Lock()
		c.summoned = false
		for t := c.take(); t != nil; t = c.take() {
			c.mu.Unlock()
			t.catchUp()
			c.mu.Lock()
		}
		if c.closed || len(c.resting) == maxResting {
			c.mu.Unlock()
			return
		}
		c.resting = append(c.resting, called)
		c.mu.Unlock()
	}
}

// take returns nil if no task waits. It needs mu.
func (c *crew) take() (t task) {
	if c.next == len(c.tasks) {
		return nil
	}
	t, c.tasks[c.next] = c.tasks[c.next], nil
	if c.next++; c.next < len(c.tasks) {
		c.summon()
	}
	if c.next > len(c.tasks)/2 { // reusing the front keeps a queue that never empties from growing
		waiting := copy(c.tasks, c.tasks[c.next:])
		clear(c.tasks[waiting:])
		c.tasks, c.next = c.tasks[:waiting], 0
	}
	return t
}

// close takes no more tasks, and waits for those that it has.
func (c *crew) close() {
	c.mu.Lock()
	c.closed = true
	for _, called := range c.resting {
		called <- false
	}
	c.resting = nil
	c.mu.Unlock()
	c.working.Wait()
}
