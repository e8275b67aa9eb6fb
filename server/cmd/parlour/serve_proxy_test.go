package main

import (
	"fmt"
	"testing"
)

func TestThePublicURLIsKeptAsABrowserWouldWriteIt(t *testing.T) {
	for given, want := range map[string]string{
		"https://games.test:443/":      "https://games.test",
		"http://games.test:80/games/":  "http://games.test/games",
		"https://games.test:80/~a/b.c": "https://games.test:80/~a/b.c",
	} {
		if got, err := (proxyFlags{PublicURL: given}).publicURL(); err != nil || got.String() != want {
			t.Errorf("%s gives %v and %v, want %s", given, got, err, want)
		}
	}
}

func TestATrustedProxyIsAnAddressOrANetwork(t *testing.T) {
	got, err := proxyFlags{TrustedProxy: []string{"127.0.0.1", " ::1", "::ffff:10.0.0.1", "10.0.0.0/8"}}.trustedProxies()
	if want := "[127.0.0.1/32 ::1/128 10.0.0.1/32 10.0.0.0/8]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v and %v, want %s", got, err, want)
	}
}
