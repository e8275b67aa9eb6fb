package server

import (
	"crypto/tls"
	"net"
)

// ListenTLS is [tls.NewListener], except that [Address] and [Serve] know to say https of the result.
func ListenTLS(inner net.Listener, config *tls.Config) net.Listener {
	return tlsListener{tls.NewListener(inner, config)}
}

type tlsListener struct{ net.Listener }

func (l tlsListener) Addr() net.Addr { return tlsAddr{l.Listener.Addr()} }

// tlsAddr is an address that answers only to TLS.
type tlsAddr struct{ net.Addr }
