package server

import (
	"net/http"
	"regexp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics counts, and never labels anything with what a guest sent.
type metrics struct {
	registry          *prometheus.Registry
	accepted, refused prometheus.Counter
	durations         prometheus.Histogram
	responses         *prometheus.CounterVec
}

func newMetrics(s *server) *metrics {
	registry := prometheus.NewRegistry()
	// The heap in use swings with the collector's pace. The live heap is what shows a leak.
	liveHeap := collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:bytes$`)}
	registry.MustRegister(
		collectors.NewGoCollector(collectors.WithGoCollectorRuntimeMetrics(liveHeap)),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		collectors.NewBuildInfoCollector(),
	)
	add := promauto.With(registry)
	gauge := func(name, help string, read func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("parlour_ready", "1 while /readyz answers 200, and otherwise 0.", func() int {
		if s.ready() != nil {
			return 0
		}
		return 1
	})
	gauge("parlour_sockets", "Open WebSockets.", func() int {
		open, _ := s.sockets.Census()
		return open
	})
	gauge("parlour_resident_rooms", "Rooms in memory.", s.hub.Resident)
	gauge("parlour_open_rooms", "Rooms that are waiting or playing.", s.hub.OpenCount)
	commands := add.NewCounterVec(prometheus.CounterOpts{Name: "parlour_commands_total", Help: "Commands, by their reply."}, []string{"reply"})
	return &metrics{
		registry: registry, accepted: commands.WithLabelValues("ack"), refused: commands.WithLabelValues("refused"),
		durations: add.NewHistogram(prometheus.HistogramOpts{
			Name: "parlour_command_duration_seconds", Help: "How long commands take to decide and store.",
			Buckets: []float64{.0005, .001, .0025, .005, .01, .025, .05, .1, .25, 1, 5},
		}),
		responses: add.NewCounterVec(prometheus.CounterOpts{Name: "parlour_http_responses_total", Help: "HTTP responses, by status."}, []string{"code"}),
	}
}

// countResponses counts an upgrade to a socket as status 200.
func (m *metrics) countResponses(site http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.responses, site)
}

func (s *server) showMetrics(w http.ResponseWriter, r *http.Request) error {
	promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	return nil
}
