package server

import (
	"log/slog"
	"slices"
	"strings"
)

// peerNoise is how net/http starts the lines that any peer can cause, such as a browser that does not
// trust the certificate. It has no other way to tell them from faults of the server's.
var peerNoise = []string{
	"http: TLS handshake error",
	"http2: server: error reading preface",
	"http2: server connection error",
	"http2: server closing client connection",
	"http2: received GOAWAY",
	"timeout waiting for SETTINGS frames",
	"timeout waiting for PING response",
}

// httpLog takes the lines of an [http.Server.ErrorLog], one in each write.
type httpLog struct{ log *slog.Logger }

func (l httpLog) Write(text []byte) (int, error) {
	line := strings.TrimSuffix(string(text), "\n")
	if slices.ContainsFunc(peerNoise, func(start string) bool { return strings.HasPrefix(line, start) }) {
		l.log.Debug(line)
	} else {
		l.log.Warn(line)
	}
	return len(text), nil
}
