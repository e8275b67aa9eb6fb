package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Address returns the URL to give to guests for a listener. Where that listens on every interface,
// it names the machine's address on the local network if there is one.
func Address(listener net.Listener) string {
	bound, err := netip.ParseAddrPort(listener.Addr().String())
	if err != nil {
		return "http://localhost"
	}
	host := bound.Addr().Unmap().String()
	if bound.Addr().IsUnspecified() {
		host = bestHost(machineAddresses())
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(int(bound.Port())))
}

// origin returns how a link that is to be passed on should start. "localhost" would lead a
// friend's phone to itself.
func (s *server) origin(r *http.Request) string {
	asked := url.URL{Scheme: "http", Host: r.Host}
	if r.TLS != nil {
		asked.Scheme = "https"
	}
	switch ip, err := netip.ParseAddr(asked.Hostname()); {
	case s.publicURL != nil:
		return s.publicURL.Scheme + "://" + s.publicURL.Host
	case r.Host == "", strings.EqualFold(asked.Hostname(), "localhost"), err == nil && (ip.IsLoopback() || ip.IsUnspecified()):
		return s.address
	default:
		return asked.String()
	}
}

type interfaceAddress struct {
	name string
	ip   netip.Addr
}

// machineAddresses reads the list of interfaces, and sends nothing. A failure leaves it short.
func machineAddresses() (found []interfaceAddress) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && each.Flags&net.FlagRunning != 0 {
				found = append(found, interfaceAddress{each.Name, prefix.Addr()})
			}
		}
	}
	return found
}

// virtualNames start the names of interfaces that lead to containers, virtual machines and VPNs.
var virtualNames = []string{
	"docker", "podman", "cni", "lxc", "lxd", "br-", "veth",
	"virbr", "virtualbox", "vbox", "vmnet", "vmware", "bridge",
	"tun", "utun", "tap", "ppp", "ipsec", "wg", "tailscale", "zt",
}

func bestHost(addresses []interfaceAddress) string {
	for _, address := range addresses {
		virtual := slices.ContainsFunc(virtualNames, func(start string) bool {
			return strings.HasPrefix(strings.ToLower(address.name), start)
		})
		if address.ip.Is4() && address.ip.IsPrivate() && !virtual {
			return address.ip.String()
		}
	}
	return "localhost"
}
