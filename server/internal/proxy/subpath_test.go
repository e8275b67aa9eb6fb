package proxy

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestASiteUnderASubPathSeesItsOwnPathsAndRedirectsInside(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.Path, http.StatusSeeOther)
	})
	site := Mount("/games", echo, func(path string) bool { return path == "/games/dice" })
	for asked, want := range map[string]string{
		"/games":            "/games/",
		"/games/tv":         "/games/tv",
		"/tv":               "/games/tv",
		"/gamesroom":        "/games/gamesroom",
		"/games/dice":       "/games/games/dice",
		"/games/games/dice": "/games/games/dice",
	} {
		reply := httptest.NewRecorder()
		site.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, asked, nil))
		if got := reply.Header().Get("Location"); got != want {
			t.Errorf("%s leads to %s, want %s", asked, got, want)
		}
	}
}
