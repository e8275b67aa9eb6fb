package socket

import (
	"testing"
	"testing/synctest"
)

func TestCallsThatBlockEachHaveAStackAndFewAreKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a coroutine outlives close
		var p stackPool
		stuck, returned := make(chan struct{}), make(chan bool, 1000)
		for range cap(returned) {
			go func() {
				called := false
				p.run(func() { <-stuck; called = true })
				returned <- called
			}()
		}
		synctest.Wait()
		p.run(func() { close(stuck) })
		for range cap(returned) {
			if !<-returned {
				t.Fatal("run returned before its call")
			}
		}
		if len(p.spare) != maxSpareStacks {
			t.Errorf("%d stacks are kept", len(p.spare))
		}
		p.close()
	})
}
