package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

type tlsFlags struct {
	TLSCert string `name:"tls-cert" env:"PARLOUR_TLS_CERT" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain. A renewed one needs no restart."`
	TLSKey  string `name:"tls-key" env:"PARLOUR_TLS_KEY" placeholder:"FILE" help:"The certificate's private key, in PEM."`
}

func (f tlsFlags) checkTLS() error {
	if (f.TLSCert == "") != (f.TLSKey == "") {
		return errors.New("--tls-cert and --tls-key must be given together")
	}
	return nil
}

// tlsConfig returns nil if no certificate is given.
func (f tlsFlags) tlsConfig(log *slog.Logger) (*tls.Config, error) {
	if f.TLSCert == "" {
		return nil, nil
	}
	// The stamps come first, so that a change during the reading is noticed later.
	c := &renewingCertificate{files: f, log: log, seen: f.stamps()}
	var err error
	if c.current, err = f.readCertificate(); err != nil {
		return nil, err
	}
	return &tls.Config{GetCertificate: c.get, MinVersion: tls.VersionTLS12}, nil
}

func (f tlsFlags) readCertificate() (*tls.Certificate, error) {
	pair, err := tls.LoadX509KeyPair(f.TLSCert, f.TLSKey)
	if err != nil {
		return nil, fmt.Errorf("reading --tls-cert %s with --tls-key %s: %w", f.TLSCert, f.TLSKey, err)
	}
	return &pair, nil
}

// fileStamp changes when a file does. A missing file has the zero one.
type fileStamp struct {
	modified, size int64
	mode           os.FileMode
}

func (f tlsFlags) stamps() (stamps [2]fileStamp) {
	for i, name := range []string{f.TLSCert, f.TLSKey} {
		if info, err := os.Stat(name); err == nil {
			stamps[i] = fileStamp{info.ModTime().UnixNano(), info.Size(), info.Mode()}
		}
	}
	return stamps
}

// renewingCertificate looks at its files on each handshake, which costs far less than the handshake.
type renewingCertificate struct {
	files tlsFlags
	log   *slog.Logger

	mu      sync.Mutex
	seen    [2]fileStamp
	current *tls.Certificate
}

// get keeps the last good pair while the files do not make one, as in the middle of a renewal.
func (c *renewingCertificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if stamps := c.files.stamps(); stamps != c.seen {
		c.seen = stamps
		if renewed, err := c.files.readCertificate(); err == nil {
			c.current = renewed
		} else {
			c.log.Warn("keeping the earlier certificate", "error", err)
		}
	}
	return c.current, nil
}
