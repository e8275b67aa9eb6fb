package guests

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"
	"time"

	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/task"
)

// firstVisit is how long after its token was made a guest is still on their first visit.
const firstVisit = 12 * time.Hour

// newToken ends in the time of its making, so that a first visit needs no write to be told from a later one.
func newToken() string { return rand.Text() + "-" + strconv.FormatInt(time.Now().Unix(), 36) }

// Returns keeps who has come back after their first visit.
type Returns struct{ *journal.Map[bool] }

// NewReturns returns one that is empty until it is loaded.
func NewReturns(store journal.Store, tasks *task.Group) Returns {
	return Returns{journal.NewMap[bool](store, "_returns", tasks, func(string) {})}
}

// NeedsNoting reports whether a guest's use of their token has yet to be noted. A token without a time is an old one.
func (r Returns) NeedsNoting(guest, token string) bool {
	_, made, _ := strings.Cut(token, "-")
	seconds, _ := strconv.ParseInt(made, 36, 64)
	return time.Since(time.Unix(seconds, 0)) > firstVisit && !r.Get(guest)
}

// Note stores that a guest has come back.
func (r Returns) Note(ctx context.Context, guest string) error { return r.Set(ctx, guest, true) }
