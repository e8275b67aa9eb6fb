package main

import (
	"crypto/tls"
	"fmt"
	"net"

	"github.com/parlour/parlour/server"
)

type listenFlags struct {
	Addr string `env:"PARLOUR_ADDR" default:":8080" placeholder:"HOST:PORT" help:"Where to listen. By default ${default}, on every interface. Port 0 picks a free one."`
}

func (f listenFlags) checkAddr() error {
	// Listen would take an empty address for any port on every interface.
	if _, port, _ := net.SplitHostPort(f.Addr); port == "" {
		return fmt.Errorf("--addr must be HOST:PORT or :PORT, such as :8080, not %q", f.Addr)
	}
	return nil
}

// listen speaks plain HTTP if secure is nil.
func (f listenFlags) listen(secure *tls.Config) (net.Listener, error) {
	listener, err := net.Listen("tcp", f.Addr)
	if err != nil {
		return nil, fmt.Errorf("%w\nChoose another address, such as --addr :8081", err)
	}
	if secure != nil {
		listener = server.ListenTLS(listener, secure)
	}
	return listener, nil
}
