package jetstream

import (
	"testing"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/jetstream/natstest"
)

func TestANoticeBringsItsEntryOnlyToWhoHasTheOneBefore(t *testing.T) {
	t.Parallel()
	url := natstest.Run(t, 1, nil).URL()
	writer, follower := mustOpen(t, url), mustOpen(t, url)
	await := following(t, follower, "A")
	var positions []rooms.Position
	var end rooms.Position
	for _, data := range []string{"one", "two", "three"} {
		positions = append(positions, end)
		end = mustAppend(t, writer, "A", end, data, playing("A", data))
		await(end)
	}
	for i, after := range append(positions, end) {
		record, heard := follower.LastNotice("A", after)
		if heard != (i == 2) || heard && (record.Position != end || string(record.Data) != "three") {
			t.Errorf("after %d entries: got %v, %t", i, record, heard)
		}
	}
}
