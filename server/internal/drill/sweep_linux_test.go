package drill

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/parlour/parlour/rules/catalog"
)

const (
	memoryCap = 512 << 20
	// largestPage holds for a guest's pages. A match's record and the host's pages list everything.
	largestPage, largestList = 256 << 10, 1 << 20
	// atOnce is how many uploads the server lets run together.
	atOnce = 16
)

// sweep asks one node for everything, after it has been filled to ten times a usual party.
type sweep struct {
	*testing.T
	node *node
	site site
}

func TestEveryRouteAtTenTimesTheUsualSizeFitsInMemory(t *testing.T) {
	n := startNode(t)
	// Go reserves far more addresses than it uses, so the cap is on its writable memory.
	must(t, unix.Prlimit(n.process.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}, nil))
	s := sweep{t, n, site{n}}

	matches := s.largestMatches()
	guests, tournament := s.crowd()
	regular := guests[0]
	for _, path := range []string{
		"/", "/tv", "/poster", "/qr.svg", "/recover", "/pdn", "/area", "/leaderboard", "/tournaments",
		"/games/draughts/analysis?variant=international&effort=2", "/games/draughts/position",
		"/t/" + tournament, "/t/" + tournament + "/rounds/1",
		"/api/v1/games", "/api/v1/rooms", "/api/v1/leaderboard", "/api/v1/tournaments", "/api/v1/tournaments/" + tournament,
	} {
		s.get(path, regular, largestPage)
	}
	for _, path := range []string{"/host", "/host/tournaments/new", "/host/pair/hangman", "/host/lists/hangman", "/host/results.csv", "/metrics"} {
		s.get(path, hostKey, largestList)
	}
	s.get("/me", regular, largestPage/4)
	s.get("/me?page=10", regular, largestPage/4)

	for name, code := range matches {
		t.Log(name)
		s.get("/games/"+name, regular, largestPage)
		s.get("/r/"+code, regular, largestPage)
		s.get("/r/"+code+"/matches/1", regular, largestPage)
		s.get("/api/v1/rooms/"+code, regular, largestPage)
		s.get("/api/v1/rooms/"+code+"/matches/1", regular, largestList)
		s.get("/r/"+code+"/matches/1/download", regular, largestList)
		s.review(name, code, regular)
	}

	s.upload("/pdn", "file", "1. c3-d4 {a tiny game} *\n", 1<<20, largestPage)
	s.upload("/pdn", "text", `"`, 1<<20, largestPage)
	s.upload("/area", "file", "Circle,2\n", 4_000_000, largestPage)
	s.upload("/area", "text", `"`, 4_000_000, largestPage)
	s.upload("/host/lists/hangman", "file", strings.Repeat("'", 65)+"\n", 128<<10, largestList)

	t.Logf("the server used %.0f s of CPU", n.metrics()["process_cpu_seconds_total"])
	if peak := s.peakMemory(); peak > memoryCap {
		t.Errorf("the server took %d MiB", peak>>20)
	}
}

func (s sweep) get(path, token string, largest int) {
	s.Helper()
	s.together(path, largest, func() ([]byte, error) { return s.site.fetch(http.MethodGet, path, token, "") })
}

// review asks for the coach until the review is whole, as its page does.
func (s sweep) review(game, code, token string) {
	s.Helper()
	if found, _ := catalog.Games().Find(game); !found.HasCoach() {
		return
	}
	path := "/r/" + code + "/matches/1?coach"
	s.together(path, largestPage, func() (page []byte, err error) {
		if !eventually(timeout, func() bool {
			page, err = s.site.fetch(http.MethodGet, path, token, "")
			return !strings.Contains(string(page), "data-pending")
		}) {
			return nil, fmt.Errorf("%s stays pending", path)
		}
		return page, err
	})
}

// upload sends a piece of text over and over, up to a size. The reply may be a refusal of the text.
func (s sweep) upload(path, field, piece string, size, largest int) {
	s.Helper()
	filename := map[string]string{"file": `; filename="a.txt"`}[field]
	body := fmt.Sprintf("--b\r\nContent-Disposition: form-data; name=%q%s\r\n\r\n%s\r\n--b--\r\n", field, filename, strings.Repeat(piece, size/len(piece)))
	s.together(path+" with a "+field, largest, func() ([]byte, error) {
		request, err := http.NewRequest(http.MethodPost, "http://"+*s.node.host.Load()+path, strings.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header = credentials(hostKey)
		request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		response, err := client.Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		if response.StatusCode >= http.StatusInternalServerError {
			return nil, fmt.Errorf("%s: %s", path, response.Status)
		}
		return io.ReadAll(response.Body)
	})
}

// together makes a request several times at once, and logs what that took.
func (s sweep) together(name string, largest int, request func() ([]byte, error)) {
	s.Helper()
	var (
		all     sync.WaitGroup
		replies [atOnce][]byte
		errs    [atOnce]error
	)
	began := time.Now()
	for i := range atOnce {
		all.Go(func() { replies[i], errs[i] = request() })
	}
	all.Wait()
	must(s.T, cmp.Or(errs[:]...))
	size := len(replies[0])
	s.Logf("%-45s %5d kB %6d ms, peak %d MiB", name, size/1000, time.Since(began).Milliseconds(), s.peakMemory()>>20)
	if size > largest {
		s.Errorf("%s has %d bytes, want at most %d", name, size, largest)
	}
}

// peakMemory returns the most that the server has had resident, in bytes.
func (s sweep) peakMemory() int {
	s.Helper()
	status, err := os.ReadFile("/proc/" + strconv.Itoa(s.node.process.Process.Pid) + "/status")
	must(s.T, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int
	_, err = fmt.Sscan(rest, &kibibytes)
	must(s.T, err)
	return kibibytes << 10
}
