package formats

import (
	"archive/zip"
	"os"
	"regexp"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/jetstream"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
)

func TestTheFirstReleasesStreamIsReadAndPlayedOn(t *testing.T) {
	t.Parallel()
	options := &server.Options{JetStream: true}
	cluster := natstest.New(t, 1, func(int) *server.Options { return options })
	archive := must(zip.OpenReader("testdata/format-1.jetstream.zip"))
	defer archive.Close()
	check(os.CopyFS(options.StoreDir, archive))
	cluster.Start(0)
	s, m := siteOn(t, must(jetstream.Open(t.Context(), jetstream.Config{URL: cluster.URL()}))), manifestOf(stored(1)[0])
	defer s.close()

	// A network needs real time, in which the clocks run on.
	timeLeft := regexp.MustCompile(`, \S+ left$`)
	s.compare(m, func(fact string) string { return timeLeft.ReplaceAllString(fact, "") })
	for _, code := range m.Rooms {
		if s.look(code).View(0).Phase != rooms.Playing {
			continue
		}
		before := len(must(s.store.Read(t.Context(), code, 0)))
		if s.move(code); len(must(s.store.Read(t.Context(), code, 0))) <= before {
			t.Errorf("%s took no move", code)
		}
	}
}
