package server_test

import (
	"crypto/tls"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/parlour/parlour/server"
)

func (s *site) hasLoggedOnly(want string) {
	s.t.Helper()
	synctest.Wait()
	if logged := s.log.take(); strings.Count(logged, "\n") != 1 || !strings.Contains(logged, want) {
		s.t.Errorf("logged %q, want one line with %q", logged, want)
	}
}

func TestAFailedHandshakeIsLoggedOnlyForDebugging(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		s.begin("GET / HTTP/1.1\r\n\r\n")
		s.hasLoggedOnly(`level=DEBUG msg="http: TLS handshake error from 192.0.2.1`)
	}, func(s *site) {
		s.wrapListener = func(plain net.Listener) net.Listener { return server.ListenTLS(plain, &tls.Config{}) }
	})
}

// outOfFiles is a listener that fails once.
type outOfFiles struct {
	net.Listener
	failed bool
}

func (l *outOfFiles) Accept() (net.Conn, error) {
	if l.failed {
		return l.Listener.Accept()
	}
	l.failed = true
	return nil, syscall.EMFILE
}

func TestAFailureToAcceptIsAWarning(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		s.stranger().get("/healthz").is(http.StatusOK)
		s.hasLoggedOnly(`level=WARN msg="http: Accept error`)
	}, func(s *site) {
		s.wrapListener = func(plain net.Listener) net.Listener { return &outOfFiles{Listener: plain} }
	})
}
