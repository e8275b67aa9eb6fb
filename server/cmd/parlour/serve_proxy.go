package main

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
)

type proxyFlags struct {
	PublicURL    string   `env:"PARLOUR_PUBLIC_URL" placeholder:"URL" help:"Where guests reach the server, if not where it listens. It may have a path."`
	TrustedProxy []string `env:"PARLOUR_TRUSTED_PROXY" placeholder:"ADDRESS" help:"A proxy's address or network, whose X-Forwarded headers count. Repeatable."`
}

// plainPath reads the same in a link, in a cookie and to any proxy.
var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

func (f proxyFlags) publicURL() (*url.URL, error) {
	if f.PublicURL == "" {
		return nil, nil
	}
	given, err := url.Parse(f.PublicURL)
	if err != nil || given.Scheme != "http" && given.Scheme != "https" || given.Hostname() == "" ||
		given.User != nil || given.RawQuery != "" || given.Fragment != "" {
		return nil, fmt.Errorf("--public-url must be a scheme, a host and at most a path, such as https://example.org/games, not %q", f.PublicURL)
	}
	path := strings.TrimSuffix(given.EscapedPath(), "/")
	if !plainPath.MatchString(path) {
		return nil, fmt.Errorf("the path of --public-url must be names of Latin letters, digits and - _ . ~ that start with no dot, not %q", given.Path)
	}
	// Browsers leave the scheme's own port out of an origin.
	host := strings.TrimSuffix(given.Host, map[string]string{"http": ":80", "https": ":443"}[given.Scheme])
	return &url.URL{Scheme: given.Scheme, Host: host, Path: path}, nil
}

func (f proxyFlags) trustedProxies() (networks []netip.Prefix, err error) {
	for _, given := range f.TrustedProxy {
		given = strings.TrimSpace(given)
		network, err := netip.ParsePrefix(given)
		if address, notAddress := netip.ParseAddr(given); notAddress == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy must be an address or a network, such as 127.0.0.1 or 10.0.0.0/8, not %q", given)
		}
		networks = append(networks, network)
	}
	return networks, nil
}
