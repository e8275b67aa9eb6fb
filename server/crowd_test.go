package server

import (
	"strconv"
	"testing"
)

// BenchmarkCrowd times a guest who comes, is called, is listed and goes, among n others.
func BenchmarkCrowd(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			nothing := func() {}
			c := newCrowd(nothing)
			for i := range n {
				c.enter(strconv.Itoa(i), nil, nothing)
			}
			for b.Loop() {
				t := c.enter("5 more", nil, nothing)
				c.wake(t.guest)
				c.find(t.guest)
				c.first(2 * lobbyLength)
				c.leave(t)
			}
		})
	}
}
