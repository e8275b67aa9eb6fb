//go:build unix

package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// selfSigned is a certificate for loopback, and a client that trusts no other.
type selfSigned struct {
	cert, key []byte
	trust     *tls.Config
}

func newSelfSigned(t *testing.T) selfSigned {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	succeed(t, err)
	fields := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, fields, fields, public, private)
	succeed(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	succeed(t, err)
	s := selfSigned{
		cert:  pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}),
		key:   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		trust: &tls.Config{RootCAs: x509.NewCertPool()},
	}
	s.trust.RootCAs.AppendCertsFromPEM(s.cert)
	return s
}

// client makes a new handshake for each request.
func (s selfSigned) client() *http.Client {
	return &http.Client{Transport: &http.Transport{TLSClientConfig: s.trust, DisableKeepAlives: true}}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serveTLS(t *testing.T, pair selfSigned, args ...string) (serving, tlsFlags) {
	t.Helper()
	folder := t.TempDir()
	files := tlsFlags{filepath.Join(folder, "cert.pem"), filepath.Join(folder, "key.pem")}
	succeed(t, os.WriteFile(files.TLSCert, pair.cert, 0o600))
	succeed(t, os.WriteFile(files.TLSKey, pair.key, 0o600))
	s := serve(t, []string{"PARLOUR_TLS_CERT=" + files.TLSCert, "PARLOUR_TLS_KEY=" + files.TLSKey}, append(args, "--addr", loopback, "--data", folder)...)
	s.client = pair.client()
	return s, files
}

func TestLinksCookiesAndSocketsOverTLS(t *testing.T) {
	t.Parallel()
	pair := newSelfSigned(t)
	s, _ := serveTLS(t, pair)
	token, room := s.openRoom()
	code := room["code"].(string)
	if !strings.HasPrefix(s.url, "https://") || room["url"] != s.url+"/r/"+code {
		t.Errorf("the server is at %s, and the room is %v", s.url, room)
	}

	request, err := http.NewRequestWithContext(t.Context(), http.MethodHead, s.url, nil)
	succeed(t, err)
	page, err := s.client.Do(request)
	succeed(t, err)
	defer page.Body.Close()
	if cookies := page.Cookies(); len(cookies) != 1 || !cookies[0].Secure {
		t.Errorf("the cookies are %v", cookies)
	}

	dialer := websocket.Dialer{TLSClientConfig: pair.trust}
	socket, reply, err := dialer.DialContext(t.Context(), "ws"+strings.TrimPrefix(s.url, "http")+"/api/v1/rooms/"+code+"/socket",
		http.Header{"Origin": {s.url}, "Cookie": {"parlour=" + token}})
	succeed(t, err)
	defer reply.Body.Close()
	defer socket.Close()
	succeed(t, socket.WriteJSON(map[string]string{"type": "ping"}))
	for _, want := range []string{"state", "pong"} {
		var message struct{ Type string }
		if err := socket.ReadJSON(&message); err != nil || message.Type != want {
			t.Fatalf("got %+v and %v, want a %s", message, err, want)
		}
	}
	s.stop(syscall.SIGTERM)
}

func TestARenewedCertificateIsUsedOnceBothFilesAreThere(t *testing.T) {
	t.Parallel()
	s, files := serveTLS(t, newSelfSigned(t), "--log-format", "json")
	renewed := newSelfSigned(t)
	renew := func(name string, content []byte) {
		succeed(t, os.WriteFile(name, content, 0o600))
		// The file system's clock may not have moved since the first files were written.
		succeed(t, os.Chtimes(name, time.Time{}, time.Now().Add(time.Minute)))
	}
	renew(files.TLSCert, renewed.cert)
	s.call("GET /healthz", "", "", http.StatusOK)
	s.call("GET /healthz", "", "", http.StatusOK)
	renew(files.TLSKey, renewed.key)
	s.client = renewed.client()
	s.call("GET /healthz", "", "", http.StatusOK)

	succeed(t, s.cmd.Process.Signal(syscall.SIGTERM))
	succeed(t, s.cmd.Wait())
	var warning struct{ Level, Error string }
	if err := json.Unmarshal([]byte(stderrOf(s.cmd)), &warning); err != nil || warning.Level != "WARN" || !strings.Contains(warning.Error, "does not match") {
		t.Errorf("the log is %q, want one warning as JSON", stderrOf(s.cmd))
	}
}
