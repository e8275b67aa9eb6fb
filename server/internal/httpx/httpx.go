// Package httpx is what all handlers share: their signature, reading a request, writing a reply, and
// turning an error into a status with a message.
package httpx

import (
	"fmt"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/klauspost/compress/gzhttp"

	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/wire"
	"github.com/parlour/parlour/web"
)

// Handler answers a request from a client. If it returns an error, it must have written nothing: the
// router answers with [Errors.Write].
type Handler func(w http.ResponseWriter, r *http.Request, from *identity.Client) error

// Action does what a request's path and parsed form ask for, and leaves the reply to its caller.
type Action func(*http.Request) error

// Object is a JSON object that has no type of its own.
type Object = map[string]any

// WriteTime is how long a client has to take a reply.
const WriteTime = 30 * time.Second

// ReplyWithin moves the deadline for a reply, unless that has passed.
func ReplyWithin(w http.ResponseWriter, limit time.Duration) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(limit)) // only a closed connection refuses
}

// The functions that write a reply return an error, mostly nil, so that a handler can end with one.
// They ignore a failed write, since nobody is left to tell.

// JSON answers with a value, encoded as on a socket.
func JSON(w http.ResponseWriter, status int, value any) error {
	return write(w, status, "application/json", append(wire.Encode(value), '\n'))
}

// compressed has sound options, and so no error.
var compressed, _ = gzhttp.NewWrapper(gzhttp.EnableZstd(false))

// Page answers with HTML. It compresses only a first visit, which has no credentials and so is shown no
// secret: the size of a compressed page would tell an eavesdropper whether a text in it matches one.
func Page(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	suggestRetry(w, status)
	ReplyWithin(w, WriteTime)
	var handler http.Handler = templ.Handler(page, templ.WithStatus(status))
	if r.Method == http.MethodGet && r.URL.RawQuery == "" && r.Header.Get("Cookie") == "" && r.Header.Get("Authorization") == "" {
		handler = compressed(handler)
	}
	handler.ServeHTTP(w, r)
	return nil
}

// Redirect sends a browser to a path of this site.
func Redirect(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

// File answers with the content of a file. The caller may set its Content-Disposition first.
func File(w http.ResponseWriter, mediaType string, content []byte) error {
	return write(w, http.StatusOK, mediaType, content)
}

// QR answers with the QR code of a link.
func QR(w http.ResponseWriter, link string) error {
	svg, err := web.QR(link)
	if err != nil {
		return fmt.Errorf("drawing a QR code: %w", err)
	}
	return File(w, "image/svg+xml", svg)
}

func write(w http.ResponseWriter, status int, mediaType string, body []byte) error {
	ReplyWithin(w, WriteTime)
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(body)
	return nil
}
