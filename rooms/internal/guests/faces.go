package guests

import (
	"context"
	"hash/fnv"

	"github.com/parlour/parlour/rooms/internal/fold"
	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rules"
)

// FaceCount is how many faces there are. They are numbered from 1.
const FaceCount = 4620

// Faces keeps the faces that guests have chosen.
type Faces struct{ *journal.Map[int] }

// NewFaces returns faces that call changed with each guest who chooses one.
func NewFaces(store journal.Store, tasks *task.Group, changed func(guest string)) Faces {
	return Faces{journal.NewMap[int](store, "_faces", tasks, changed)}
}

// Of returns the face that a guest has chosen, or else one that follows from their id. A bot has none.
func (f Faces) Of(guest string) int {
	if !fold.IsPerson(guest) {
		return 0
	}
	if chosen := f.Get(guest); chosen != 0 {
		return chosen
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(guest))
	return 1 + int(hash.Sum32()%FaceCount)
}

// Choose stores a guest's face.
func (f Faces) Choose(ctx context.Context, guest string, face int) error {
	if face < 1 || face > FaceCount {
		return rules.Refuse("bad-face").Pointing("face")
	}
	return f.Set(ctx, guest, face)
}
