package proxy

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

func TestForwardedHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	const forwardedFor, proto, host = "X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host"
	all := http.Header{forwardedFor: {"192.0.2.7"}, proto: {"https"}, host: {"games.test"}}
	trusted := Trusted{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("fe80::1/128")}
	for name, test := range map[string]struct {
		peer   string
		header http.Header
		want   string
	}{
		"a stranger":           {"192.0.2.1:1", all, "192.0.2.1 http://inner.test"},
		"loopback, unnamed":    {"127.0.0.1:1", all, "127.0.0.1 http://inner.test"},
		"a proxy":              {"10.0.0.1:1", all, "192.0.2.7 https://games.test"},
		"on a dual stack":      {"[::ffff:10.0.0.1]:1", all, "192.0.2.7 https://games.test"},
		"with a zone":          {"[fe80::1%eth0]:1", all, "192.0.2.7 https://games.test"},
		"that says nothing":    {"10.0.0.1:1", http.Header{}, "10.0.0.1 http://inner.test"},
		"after a guest's lie":  {"10.0.0.1:1", http.Header{forwardedFor: {"10.0.0.9, 192.0.2.9, 192.0.2.7"}}, "192.0.2.7 http://inner.test"},
		"in a chain":           {"10.0.0.1:1", http.Header{forwardedFor: {"192.0.2.9", "192.0.2.7, 10.0.0.2"}}, "192.0.2.7 http://inner.test"},
		"for a guest inside":   {"10.0.0.1:1", http.Header{forwardedFor: {"10.0.0.3"}}, "10.0.0.3 http://inner.test"},
		"that adds a port":     {"10.0.0.1:1", http.Header{forwardedFor: {"[2001:db8::7]:5000"}}, "2001:db8::7 http://inner.test"},
		"that appends to lies": {"10.0.0.1:1", http.Header{proto: {"https, http"}, host: {"lie.test", "games.test:81"}}, "10.0.0.1 http://games.test:81"},
		"that talks nonsense":  {"10.0.0.1:1", http.Header{forwardedFor: {"192.0.2.9, unknown"}, proto: {"ftp"}, host: {"a.test/b"}}, "10.0.0.1 http://inner.test"},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://inner.test/", nil)
		request.RemoteAddr, request.Header = test.peer, test.header
		var got string
		trusted.Unwrap(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			got = RemoteIP(r).String() + " " + Scheme(r) + "://" + r.Host
		})).ServeHTTP(httptest.NewRecorder(), request)
		if got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
