package server

import (
	"net/netip"
	"strings"
	"testing"
)

func TestBestHostIsOnTheRealLocalNetwork(t *testing.T) {
	for _, test := range []struct{ interfaces, want string }{
		{"lo=127.0.0.1, wlan0=fe80::1, wlan0=192.168.1.5", "192.168.1.5"},
		{"docker0=172.17.0.1, br-1f=172.18.0.1, podman0=10.88.0.1, lxdbr0=10.9.0.1, eth0=10.0.0.7", "10.0.0.7"},
		{"utun3=10.8.0.2, bridge100=192.168.64.1, en0=172.20.10.2", "172.20.10.2"},
		{"wg0=10.6.0.2, ppp0=10.7.0.2, tailscale0=100.64.0.3, wlp2s0=192.168.0.9", "192.168.0.9"},
		{"vEthernet (WSL)=172.22.0.1, VMware Network Adapter VMnet8=192.168.80.1, Wi-Fi=192.168.1.5", "192.168.1.5"},
		{"VirtualBox Host-Only Network=192.168.56.1, Ethernet=192.168.1.5", "192.168.1.5"},
		{"lo=127.0.0.1, docker0=172.17.0.1, eth0=169.254.3.4, eth0=fd00::1", "localhost"},
	} {
		var addresses []interfaceAddress
		for each := range strings.SplitSeq(test.interfaces, ", ") {
			name, ip, _ := strings.Cut(each, "=")
			addresses = append(addresses, interfaceAddress{name, netip.MustParseAddr(ip)})
		}
		if got := bestHost(addresses); got != test.want {
			t.Errorf("%s gives %s, want %s", test.interfaces, got, test.want)
		}
	}
}
