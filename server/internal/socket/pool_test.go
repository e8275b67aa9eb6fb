package socket

import (
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

type taskFunc func()

func (f taskFunc) sendUpdates() { f() }

func TestTasksThatBlockHoldUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c workerPool
		var done atomic.Int32
		stuck := make(chan struct{})
		for range 1000 {
			c.add(taskFunc(func() { <-stuck; done.Add(1) }), false)
			c.add(taskFunc(func() { done.Add(1) }), false)
		}
		synctest.Wait()
		if done.Load() != 1000 {
			t.Errorf("%d of 1000 free tasks are done", done.Load())
		}
		close(stuck)
		synctest.Wait()
		if done.Load() != 2000 || len(c.idle) != maxIdle {
			t.Errorf("%d of 2000 tasks are done, and %d goroutines are left", done.Load(), len(c.idle))
		}
		c.close()
	})
}

func TestAnUrgentTaskGoesBeforeACrowds(t *testing.T) {
	c := workerPool{starting: true} // so that no goroutine takes any
	var order []int
	for i := range 5 {
		c.add(taskFunc(func() { order = append(order, i) }), i == 3)
	}
	for next := c.take(); next != nil; next = c.take() {
		next.sendUpdates()
	}
	if !slices.Equal(order, []int{3, 0, 1, 2, 4}) {
		t.Errorf("the tasks are done in the order %v", order)
	}
}
