package server

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/parlour/parlour/rules"
)

// metrics counts, and never labels anything with what a guest sent.
type metrics struct {
	registry          *prometheus.Registry
	accepted, refused prometheus.Counter
}

func newMetrics(s *server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "parlour_sockets", Help: "Open WebSockets."}, func() float64 {
		open, _ := s.sockets.census()
		return float64(open)
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "parlour_resident_rooms", Help: "Rooms in memory."}, func() float64 {
		return float64(s.hub.Resident())
	})
	commands := add.NewCounterVec(prometheus.CounterOpts{Name: "parlour_commands_total", Help: "Commands, by their reply."}, []string{"reply"})
	return &metrics{registry, commands.WithLabelValues("ack"), commands.WithLabelValues("refused")}
}

func (s *server) showMetrics(w http.ResponseWriter, r *http.Request) error {
	promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	return nil
}

func (*server) health(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, object{"ok": true})
	return nil
}

func (s *server) readiness(w http.ResponseWriter, r *http.Request) error {
	if _, stopping := s.sockets.census(); stopping {
		return rules.Refuse("stopping")
	}
	return s.health(w, r)
}
