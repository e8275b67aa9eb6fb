package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/server/internal/testswitch"
)

func TestMain(m *testing.M) {
	serveIfChild()
	os.Exit(m.Run())
}

func tinyRunner(t *testing.T, candidates ...candidate) *runner {
	t.Helper()
	if _, err := cpuOf(os.Getpid()); err != nil {
		t.Skip(err)
	}
	return &runner{dir: t.TempDir(), scale: 0.005, runs: 1, candidates: candidates, progress: io.Discard}
}

func named(t *testing.T, only string) []experiment {
	t.Helper()
	chosen, err := choose(only)
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

func TestATinyRunYieldsEveryFigure(t *testing.T) {
	for _, e := range named(t, "moves/json,moves/html/draughts,quiz/mastermind,script") {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			r, err := tinyRunner(t, floorCandidate(), embeddedParlour("")).runExperiment(t.Context(), e)
			if err != nil {
				t.Fatal(err)
			}
			for row := range e.rows {
				if !(r.median(parlourName, row) > 0) || e.against != own && !(r.median(floorName, row) > 0) {
					t.Errorf("row %d lacks a figure: %v", row, r.runs)
				}
			}
		})
	}
}

func TestAServerThatDoesNotTakeTheMovesFailsTheRun(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		// answer gets a command's id.
		answer func(id string) []string
		want   string
	}{
		"it refuses them": {
			func(id string) []string { return []string{`{"type":"refused","id":"` + id + `","code":"stale"}`} },
			`the server answered {"type":"refused"`,
		},
		"it acknowledges them and keeps none": {
			func(id string) []string { return []string{patchPrefix + "}", `{"type":"ack","id":"` + id + `"}`} },
			"were acknowledged",
		},
	} {
		t.Run(name, func(t *testing.T) {
			site := httptest.NewServer(fakeServer(c.answer))
			defer site.Close()
			s := embeddedParlour("")
			s.launch = func(context.Context, string) (*service, error) {
				return &service{addresses: []string{site.Listener.Addr().String()}, web: site.Client()}, nil
			}
			_, err := tinyRunner(t, s).runExperiment(t.Context(), named(t, "moves/html/tictactoe")[0])
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
		})
	}
}

// fakeServer has one room, and sends its answer to every command to both players.
func fakeServer(answer func(id string) []string) http.HandlerFunc {
	var room relayRoom
	return func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			_, _ = io.WriteString(w, `{"token":"T","code":"ROOM","moves":[]}`)
			return
		}
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		room.mu.Lock()
		room.members = append(room.members, conn)
		_ = conn.WriteMessage(websocket.TextMessage, []byte(patchPrefix+"}"))
		room.mu.Unlock()
		var command struct{ ID string }
		for conn.ReadJSON(&command) == nil {
			room.mu.Lock()
			for _, member := range room.members {
				for _, frame := range answer(command.ID) {
					_ = member.WriteMessage(websocket.TextMessage, []byte(frame))
				}
			}
			room.mu.Unlock()
		}
	}
}

func TestTheReportJudgesMedians(t *testing.T) {
	for _, c := range []struct {
		floor, parlour []float64
		want           string
		met            bool
	}{
		{[]float64{10, 10, 1}, []float64{99, 30, 29}, "3.00× ≤ 3× floor met", true},
		{[]float64{10, 10, 99}, []float64{31, 32, 33}, "3.20× ≤ 3× floor MISSED", false},
		{[]float64{10, 10, 10}, []float64{31, 32, 20}, "3.10× ≤ 3× floor MISSED, though not in every run", false},
		{[]float64{10, 10, 10}, nil, "≤ 3× floor not judged", true},
		{nil, []float64{31, 32, 33}, "≤ 3× floor not judged", true},
	} {
		r := result{named(t, "moves/json")[0], map[string][][]float64{
			floorName: slices.Collect(slices.Chunk(c.floor, 1)), parlourName: slices.Collect(slices.Chunk(c.parlour, 1)),
		}}
		var out strings.Builder
		met := new(runner).report(&out, []result{r})
		if got := strings.Join(strings.Fields(out.String()), " "); met != c.met || !strings.HasSuffix(got, c.want) {
			t.Errorf("%v against %v: met is %t, and the report %q", c.parlour, c.floor, met, got)
		}
	}
}

func TestATinyClusterYieldsBothFigures(t *testing.T) {
	testswitch.Slow(t)
	t.Parallel()
	r, err := tinyRunner(t, floorCandidate(), embeddedParlour("")).runExperiment(t.Context(), named(t, "moves/cluster")[0])
	if err != nil {
		t.Fatal(err)
	}
	if !(r.median(floorName, 0) > 0 && r.median(parlourName, 0) > 0 && r.median(parlourName, 1) > 0) {
		t.Errorf("a figure is missing: %v", r.runs)
	}
}

func TestARoomIsLiveInAtMostSevenRequests(t *testing.T) {
	testswitch.Slow(t)
	t.Parallel()
	r, err := tinyRunner(t, embeddedParlour("")).runExperiment(t.Context(), named(t, "load/draughts")[0])
	if err != nil {
		t.Fatal(err)
	}
	// The page, its style sheet and a script are the least that it could take.
	if requests := r.median(parlourName, 1); !(r.median(parlourName, 0) > 0 && requests >= 3 && requests <= 7) {
		t.Errorf("the time and the requests are %v", r.runs)
	}
}
