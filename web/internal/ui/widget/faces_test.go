package widget

import (
	"testing"

	"github.com/parlour/parlour/rooms"
)

func TestEveryNumberIsAnotherFace(t *testing.T) {
	seen := map[Doodle]bool{}
	for face := 1; face <= rooms.Faces; face++ {
		seen[DoodleOf(face, "")] = true
	}
	if len(seen) != rooms.Faces || !seen[DoodleOf(rooms.Faces+1, "")] {
		t.Errorf("%d numbers give %d faces, or leave some out", rooms.Faces, len(seen))
	}
}
