package httpx

import (
	"context"
	"crypto/sha256"
	"net/http"
	"sync"
	"time"
)

// repeatWindow is how long the same form counts as a repeat.
const repeatWindow = 10 * time.Second

// Once makes a form that is sent twice create one thing. It knows only of the forms that came to
// this node. The zero value is ready to use.
type Once struct {
	results sync.Map // of func() (string, error), by a hash of the request
}

// Do calls create and returns its result, unless the sender has just sent the same parsed form. Then
// it waits for that call, and returns the same. A failure is not remembered. A form without the
// field "once", which is new each time that a page is drawn, is never taken for a repeat.
func (o *Once) Do(r *http.Request, sender string, create func(context.Context) (string, error)) (string, error) {
	if r.PostForm.Get("once") == "" {
		return create(r.Context())
	}
	key := sha256.Sum256([]byte(sender + " " + r.URL.Path + "?" + r.PostForm.Encode()))
	result, _ := o.results.LoadOrStore(key, sync.OnceValues(func() (string, error) {
		forget := time.AfterFunc(repeatWindow, func() { o.results.Delete(key) })
		// A browser drops its first request when it sends the second.
		id, err := create(context.WithoutCancel(r.Context()))
		if err != nil && forget.Stop() {
			o.results.Delete(key)
		}
		return id, err
	}))
	return result.(func() (string, error))()
}
