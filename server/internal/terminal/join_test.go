package terminal

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rooms/sqlite"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/server"
	"github.com/parlour/parlour/web/i18n"
)

// flaky is a listener whose connections can be made to break once.
type flaky struct {
	net.Listener
	// dropAck loses the next acknowledgement, and dropCommand the next frame from a client.
	dropAck, dropCommand atomic.Bool
}

func (l *flaky) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return flakyConn{conn, l}, err
}

type flakyConn struct {
	net.Conn
	listener *flaky
}

func (c flakyConn) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(`"ack"`)) && c.listener.dropAck.Swap(false) {
		c.Close()
	}
	return c.Conn.Write(p)
}

func (c flakyConn) Read(p []byte) (int, error) {
	const textFrame = 0x81
	n, err := c.Conn.Read(p)
	if n > 0 && p[0] == textFrame && c.listener.dropCommand.Swap(false) {
		return 0, io.ErrUnexpectedEOF
	}
	return n, err
}

// newRoom serves on loopback, and returns Ana's visit to a room in which she has seat 0.
func newRoom(t *testing.T, game string) (Visit, *flaky) {
	visit, listener, _ := newHubAndRoom(t, game)
	return visit, listener
}

func newHubAndRoom(t *testing.T, game string) (Visit, *flaky, *rooms.Hub) {
	t.Parallel()
	store, err := sqlite.Open(t.Context(), t.TempDir())
	must(t, err)
	hub, err := rooms.Open(t.Context(), rooms.Config{Store: store, Games: catalog.Games()})
	must(t, err)
	evening, err := party.Open(t.Context(), party.Config{Hub: hub, Journal: store})
	must(t, err)
	loopback, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	listener, served := &flaky{Listener: loopback}, make(chan error)
	go func() { served <- server.Serve(t.Context(), listener, server.Config{Hub: hub, Party: evening}) }()
	t.Cleanup(func() {
		must(t, <-served)
		evening.Close()
		must(t, hub.Close())
		must(t, store.Close())
	})

	guest, token, err := hub.NewGuest(t.Context(), "Ana")
	must(t, err)
	code, err := hub.Create(t.Context(), guest.ID, 0, rooms.Settings{Game: game})
	must(t, err)
	visit := Visit{Name: "Ana", ConfigDir: t.TempDir()}
	visit.Room, err = ParseAddress(loopback.Addr().String() + "/r/" + code)
	must(t, err)
	must(t, tokenFolderFor(visit.ConfigDir, visit.Room).keep(tokenFileName(visit), token))
	return visit, listener, hub
}

func (v Visit) as(name string) Visit {
	v.Name = name
	return v
}

func joins(t *testing.T, visit Visit) *person {
	in, keys, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { keys.Close(); in.Close() })
	p := newPerson(t, keys)
	p.run(func(ctx context.Context) error {
		return Join(ctx, Config{In: in, Out: p, Err: p, Getenv: noVariables}, visit)
	})
	return p
}

// script joins with these lines as the whole input.
func script(t *testing.T, visit Visit, lines string) (*person, error) {
	p := newPerson(t, nil)
	return p, Join(t.Context(), Config{In: strings.NewReader(lines), Out: p, Err: p, Getenv: noVariables}, visit)
}

func TestAMatchOutlastsDroppedConnections(t *testing.T) {
	visit, listener := newRoom(t, "tictactoe")
	ana, boris := joins(t, visit), joins(t, visit.as("Boris"))
	ana.sees("Your move.")
	boris.types("/say Hi there\n")
	ana.sees("<Boris> Hi there")
	boris.sees("<Boris> Hi there") // after its ack, which must not be the one that is lost

	listener.dropAck.Store(true)
	ana.types("a1\n")
	ana.sees("The connection is lost.")
	ana.sees("Connected again.")
	ana.sees("You marked a1.")

	// A line is read once the one before is answered, so the next frame will be Boris's.
	ana.types("/nonsense\n")
	ana.sees("There is no such command.")
	listener.dropCommand.Store(true)
	boris.types("a1\na2\nb2\n")
	boris.sees("Connected again.")
	boris.sees("a1 is taken.")
	ana.types("b1\nc1\n")
	ana.sees("You win!")
	boris.sees("Ana wins.")
	ana.saw(0, i18n.Match("en").T("refusal.stale"))
	ana.saw(1, "Hi there")

	ana.types("/rematch\n")
	boris.sees("Ana wants a rematch. Answer /rematch or /decline.")
	boris.types("/rematch\n")
	boris.sees("Boris (crosses, you)")
	boris.types("/draw\n")
	ana.sees("Boris offers a draw.")
	ana.types("/decline\n")
	boris.sees("The answer is no.")
	boris.types("/resign\n/quit\n")
	ana.sees("Boris resigned.")
	must(t, <-boris.ended)
}

func TestPlayersWhoAgreeOnAnotherGameAreGivenTheNewRoomsLink(t *testing.T) {
	visit, _ := newRoom(t, "tictactoe")
	ana := joins(t, visit)
	_, err := script(t, visit.as("Boris"), "/resign\n/another-game dice\n")
	must(t, err)
	ana.sees("Boris offers Dice.")
	ana.types("/another-game dice\n")
	ana.sees("Play has moved on to " + visit.Room.origin + "/")
	ana.saw(1, visit.Room.origin+"/r/")
}

func TestARerunGetsItsSeatBackAndASpectatorNoSecret(t *testing.T) {
	visit, _ := newRoom(t, "mastermind")
	elsewhere := Visit{Room: visit.Room, Name: "Boris", ConfigDir: t.TempDir()}
	_, err := script(t, elsewhere, "")
	must(t, err)
	ana, err := script(t, visit, "5656\n")
	must(t, err)
	ana.sees("The code: 5656")

	boris, err := script(t, elsewhere.as(""), "1156\n")
	must(t, err)
	boris.sees("Boris (guesser, you)")
	boris.sees("1156  ●●··")
	files, _ := filepath.Glob(filepath.Join(elsewhere.ConfigDir, "parlour", "guests", "*", "*"))
	if len(files) != 1 {
		t.Fatalf("tokens: %q", files)
	}
	if info, err := os.Stat(files[0]); err != nil || info.Mode() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the token's file: %v, %v", info, err)
	}

	if _, err := script(t, visit.as("Vera"), ""); err == nil || !strings.HasSuffix(err.Error(), "Add --watch.") {
		t.Errorf("a third player got %v", err)
	}
	visit.Watch = true
	watcher, err := script(t, visit, "5555\n")
	must(t, err)
	watcher.sees("1156  ●●··")
	watcher.sees("Only the players can do that.")
	watcher.saw(0, "5656")
}

func TestAForgottenTokenIsReplacedAndARandomFleetIsTaken(t *testing.T) {
	visit, _ := newRoom(t, "battleship")
	visit = visit.as("Boris")
	must(t, tokenFolderFor(visit.ConfigDir, visit.Room).keep(tokenFileName(visit), "forgotten"))
	boris, err := script(t, visit, "random\n")
	must(t, err)
	boris.sees("Your fleet is ready.")

	visit.Room.code = "AAAAA"
	if _, err := script(t, visit, ""); rules.CodeOf(err) != rooms.RefusalNoRoom {
		t.Errorf("a wrong code got %v", err)
	}
}

func TestAServerCanNeitherSteerNorCrashTheTerminal(t *testing.T) {
	const state = `{"type":"state","phase":"playing","match":1,"seat":null,"toAct":[1],"game":"hangman",
		"players":[{"name":"A\u001b[2J"},{"name":"B\u009b\r"}],"view":{"sides":[{"setter":0,"guesser":1,
		"stage":"open","puzzle":{"hint":"\u001b]0;x\u0007","lives":6}}]}}`
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			_, _ = io.WriteString(w, `{"token":"t"}`)
			return
		}
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for _, message := range []string{
			state, `{"type":"novel","view":7}`, `{"type":"chat","number":1,"name":"C","text":"\u001b[H\n"}`,
			`{"type":"refused","message":"No\u001b[1m"}`, strings.Replace(state, `"guesser":1`, `"guesser":"chance"`, 1),
		} {
			_ = conn.WriteMessage(websocket.TextMessage, []byte(message))
		}
	}))
	defer mock.Close()
	room, err := ParseAddress(mock.URL + "/r/K7QFM")
	must(t, err)
	p := joins(t, Visit{Room: room, Watch: true})
	for _, text := range []string{"cannot be remembered", "A�[2J", "B��", "Hint: �]0;x�", "<C> �[H�", "No�[1m"} {
		p.sees(text)
	}
	if err := <-p.ended; err == nil || !strings.Contains(err.Error(), "cannot draw") {
		t.Errorf("a malformed board gave %v", err)
	}
}

func TestARemovedGuestIsToldAtOnceAndOnJoiningAgain(t *testing.T) {
	const told = "The host has removed you."
	visit, _, hub := newHubAndRoom(t, "tictactoe")
	visit.Watch = true
	spectator := joins(t, visit.as("Rude"))
	spectator.sees("Ana")
	newest, err := hub.NewestGuests(t.Context(), 2)
	must(t, err)
	must(t, hub.Remove(t.Context(), newest[slices.IndexFunc(newest, func(g rooms.Guest) bool { return g.Name == "Rude" })].ID))
	if err := <-spectator.ended; err == nil || err.Error() != told {
		t.Errorf("the visit ended with %v", err)
	}
	for _, times := range []int{1, 0} {
		again, err := script(t, visit.as("Rude"), "")
		must(t, err)
		again.saw(times, told)
	}
}
