//go:build unix

package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gorilla/websocket"
)

// noughtsWin is a match of tic-tac-toe that seat 0 wins.
var noughtsWin = []string{"a1", "b1", "a2", "b2", "a3"}

// playNoughts makes the moves of noughtsWin from one number up to another, each acknowledged.
func (s serving) playNoughts(code string, tokens [2]string, from, to int) {
	s.t.Helper()
	address := "ws" + strings.TrimPrefix(s.url, "http") + "/api/v1/rooms/" + code + "/socket"
	for ply := from; ply < to; ply++ {
		header := http.Header{"Authorization": {"Bearer " + tokens[ply%2]}}
		socket, reply, err := websocket.DefaultDialer.DialContext(s.t.Context(), address, header)
		mustSucceed(s.t, err)
		mustSucceed(s.t, reply.Body.Close())
		var message struct {
			Type, Code string
			Turn       int
		}
		mustSucceed(s.t, socket.ReadJSON(&message))
		move := map[string]any{"type": "move", "id": fmt.Sprint(ply), "match": 1, "turn": message.Turn, "move": noughtsWin[ply]}
		mustSucceed(s.t, socket.WriteJSON(move))
		for message.Type != "ack" {
			if mustSucceed(s.t, socket.ReadJSON(&message)); message.Type == "refused" {
				s.t.Fatalf("move %d in %s is refused as %s", ply+1, code, message.Code)
			}
		}
		mustSucceed(s.t, socket.Close())
	}
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestABackupUnderLoadRestoresAndPlaysOn(t *testing.T) {
	t.Parallel()
	data, file := t.TempDir(), filepath.Join(t.TempDir(), "friday.db")
	flags := []string{"--addr", loopback, "--data", data, "--no-rate-limits"}
	s := serve(t, nil, flags...)
	var tokens [2]string
	for seat := range tokens {
		tokens[seat] = s.call("POST /api/v1/guests", "", "", http.StatusCreated)["token"].(string)
	}
	begin := func() string {
		code := s.call("POST /api/v1/rooms", tokens[0], `{"game":"tictactoe"}`, http.StatusCreated)["code"].(string)
		s.call("POST /api/v1/rooms/"+code+"/join", tokens[1], "", http.StatusOK)
		s.playNoughts(code, tokens, 0, 2)
		return code
	}
	before := []string{begin(), begin(), begin()}

	backup := parlour(t, nil, "backup", file, "--data", data)
	var backingUp sync.WaitGroup
	var out []byte
	var err error
	running, finished := context.WithCancel(t.Context())
	backingUp.Go(func() {
		defer finished()
		out, err = backup.Output()
	})
	var during []string
	for running.Err() == nil {
		during = append(during, begin())
	}
	if backingUp.Wait(); err != nil || string(out) != "Backed up to "+file+"\n" {
		t.Fatalf("ended with %v, saying %q and %q", err, out, stderrOf(backup))
	}
	after := begin()

	// The crash leaves a log, which must go before the backup can take the database's place.
	mustSucceed(t, s.cmd.Process.Kill())
	_ = s.cmd.Wait()
	database := filepath.Join(data, "parlour.db")
	mustSucceed(t, os.Rename(file, database))
	wantNoStart(t, data, "remove parlour.db-wal")
	mustSucceed(t, os.Remove(database+"-wal"))

	s = serve(t, nil, flags...)
	s.call("GET /api/v1/rooms/"+after, tokens[0], "", http.StatusNotFound)
	for _, code := range before {
		s.playNoughts(code, tokens, 2, len(noughtsWin))
		if state := s.call("GET /api/v1/rooms/"+code, tokens[0], "", http.StatusOK); state["phase"] != "finished" {
			t.Errorf("the room is %v", state)
		}
	}
	// A backup is of one moment, so the rooms that it has from the load are the first of them.
	missing := ""
	for _, code := range during {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+"/api/v1/rooms/"+code, nil)
		mustSucceed(t, err)
		reply, err := http.DefaultClient.Do(request)
		mustSucceed(t, err)
		mustSucceed(t, reply.Body.Close())
		if reply.StatusCode == http.StatusNotFound {
			missing = code
		} else if reply.StatusCode != http.StatusOK || missing != "" {
			t.Errorf("%s gives %s; the last room missing before it is %q", code, reply.Status, missing)
		}
	}
	s.stop(syscall.SIGTERM)
}
