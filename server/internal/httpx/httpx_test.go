package httpx

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a-h/templ"
)

func TestOnlyAPageThatCanHoldNoSecretIsCompressed(t *testing.T) {
	html := strings.Repeat("<p>A page</p>", 500)
	for name, c := range map[string]struct {
		method, target, header string
		compressed             bool
	}{
		"a first visit":   {http.MethodGet, "/r/K7QFM", "Referer", true},
		"with a cookie":   {http.MethodGet, "/r/K7QFM", "Cookie", false},
		"with a token":    {http.MethodGet, "/r/K7QFM", "Authorization", false},
		"with a host key": {http.MethodGet, "/host?key=secret", "Referer", false},
		"a form's answer": {http.MethodPost, "/games/hangman", "Referer", false},
	} {
		t.Run(name, func(t *testing.T) {
			request, reply := httptest.NewRequest(c.method, c.target, nil), httptest.NewRecorder()
			request.Header.Set("Accept-Encoding", "gzip")
			request.Header.Set(c.header, "a=b")
			if err := Page(reply, request, http.StatusTeapot, templ.Raw(html)); err != nil {
				t.Fatal(err)
			}
			if got := reply.Header().Get("Content-Encoding") == "gzip"; got != c.compressed {
				t.Fatalf("compressed is %t", got)
			}
			var body io.Reader = reply.Body
			if c.compressed {
				var err error
				if body, err = gzip.NewReader(body); err != nil {
					t.Fatal(err)
				}
			}
			if text, err := io.ReadAll(body); err != nil || string(text) != html || reply.Code != http.StatusTeapot {
				t.Errorf("status %d, %d bytes, %v", reply.Code, len(text), err)
			}
		})
	}
}
