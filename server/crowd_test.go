package server

import (
	"context"
	"log/slog"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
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

func TestACrowdSharesADrawingThatIsNoOlderThanItsPages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group, drawings := newLivePages(slog.New(slog.DiscardHandler), 0), 0
		notices := panel{"notices", func(context.Context) (*web.Frame, error) {
			drawings++
			return web.NoticesFrame(i18n.Languages()[0], nil)
		}}
		look := func(r *pageReader) {
			if _, err := r.news(); err != nil {
				t.Fatal(err)
			}
		}
		lastBefore := map[*pageReader]uint64{} // the number of the last picture drawn before each came
		for range 100 {
			r := &pageReader{group: group, panels: []panel{notices}, sent: make([]*picture, 1), wake: func() {}, tab: &tab{}, caller: caller{calls: &calls{}}}
			lastBefore[r] = pictures.Load()
			group.admit(r)
			look(r)
			if r.sent[0] != nil && r.sent[0].number <= lastBefore[r] {
				t.Fatal("a new reader was taken back in time")
			}
		}
		go group.run(t.Context(), func(context.Context) {})
		synctest.Wait()
		for r, before := range lastBefore {
			if look(r); r.sent[0] == nil || r.sent[0].number <= before {
				t.Fatal("the update brought a reader no new picture")
			}
		}
		if drawings != promptArrivals+1 {
			t.Errorf("drew %d times, want %d", drawings, promptArrivals+1)
		}
	})
}

func TestScreensAreRefreshedOnlyWhileOneIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group, updates := newLivePages(nil, time.Second), make(chan struct{}, 1000)
		go group.run(t.Context(), func(context.Context) { updates <- struct{}{} })
		after := func(d time.Duration, want int) {
			t.Helper()
			time.Sleep(d)
			synctest.Wait()
			if len(updates) != want {
				t.Fatalf("%d updates, want %d", len(updates), want)
			}
		}
		after(time.Minute, 0)
		screen := &pageReader{group: group, panels: make([]panel, 1), wake: func() {}, tab: &tab{}}
		group.admit(screen)
		after(3*time.Second, 4)
		screen.close()
		after(time.Minute, 5)
	})
}
