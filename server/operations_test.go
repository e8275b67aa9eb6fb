package server_test

import (
	"net/http"
	"testing"
)

func TestHealthAndReadinessNeedNoKey(t *testing.T) {
	anyone := newSite(t).stranger()
	anyone.get("/healthz").is(http.StatusOK)
	anyone.get("/readyz").is(http.StatusOK)
}

func TestTheMetricsNeedTheHostKey(t *testing.T) {
	s := newSite(t, func(s *site) { s.config.HostKey = "sesame" })
	room := s.table(ticTacToe)
	for _, other := range []caller{s.stranger(), room.ana, s.stranger().with("Authorization", "Basic sesame")} {
		other.get("/metrics").fails(http.StatusUnauthorized, "no-host-key")
	}
	ana, _ := room.connect()
	ana.play("b2")
	metrics := s.stranger().with("Authorization", "Bearer sesame").get("/metrics").is(http.StatusOK)
	metrics.says("parlour_sockets 2\n")
	metrics.says("parlour_resident_rooms 1\n")
	metrics.says(`parlour_commands_total{reply="ack"} 1` + "\n")
}

func TestWithoutAHostKeyNothingOpensTheMetrics(t *testing.T) {
	newSite(t).stranger().with("Authorization", "Bearer ").get("/metrics").fails(http.StatusUnauthorized, "no-host-key")
}
