package server

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestATransferCodeExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var codes transfers
		works := func(code string) bool {
			return codes.redeem(code, netip.Addr{}, func(string) error { return nil }) == nil
		}
		ana, boris := newTransfer("ana"), newTransfer("boris")
		codes.add(ana)
		codes.add(boris)
		time.Sleep(transferLife - time.Second)
		if !works(ana.Code) {
			t.Error("a code expired early")
		}
		time.Sleep(2 * time.Second)
		if works(boris.Code) {
			t.Error("a code did not expire")
		}
	})
}

func TestOnlyAnotherDeviceCountsAsHavingReachedTheServer(t *testing.T) {
	local := net.TCPAddrFromAddrPort(netip.MustParseAddrPort("[::ffff:192.0.2.5]:8080"))
	for remote, want := range map[string]bool{"127.0.0.1:9": false, "[::1]:9": false, "192.0.2.5:9": false, "192.0.2.6:9": true} {
		r := httptest.NewRequestWithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, local), http.MethodGet, "/", nil)
		r.RemoteAddr = remote
		var c console
		if c.noticeDevices(http.NotFoundHandler()).ServeHTTP(httptest.NewRecorder(), r); c.reached.Load() != want {
			t.Errorf("a request from %s counts: %v", remote, !want)
		}
	}
}
