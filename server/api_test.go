package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func TestAGuestGetsAnIDANameAndAToken(t *testing.T) {
	anyone := newSite(t).stranger()
	ana := anyone.post("/api/v1/guests", `{"name":"  Ana "}`).is(http.StatusCreated)
	ana.has(`{"name":"Ana"}`)
	if ana.text("id") == "" || len(ana.text("token")) < 26 {
		t.Errorf("got %s", ana.raw)
	}
	for _, body := range []string{"", "{}", "\ufeff{}\r\n"} {
		unnamed := anyone.post("/api/v1/guests", body).is(http.StatusCreated)
		if unnamed.text("name") == "" || unnamed.text("token") == ana.text("token") {
			t.Errorf("%q gave %s", body, unnamed.raw)
		}
	}
}

func TestBadGuestsAreRefused(t *testing.T) {
	anyone := newSite(t).stranger()
	for body, code := range map[string]string{
		`{"name":"   "}`:       "text-empty",
		`{"name":"a\u001b[m"}`: "text-control",
		`{"name":7}`:           "bad-field",
		`{"name":"` + strings.Repeat("a", 25) + `"}`: "text-too-long",
	} {
		anyone.post("/api/v1/guests", body).fails(http.StatusBadRequest, code)
	}
}

func TestTheGamesAreListedWithTheirOptions(t *testing.T) {
	s := newSite(t)
	var list struct{ Games []json.RawMessage }
	must(t, json.Unmarshal([]byte(s.stranger().get("/api/v1/games").is(http.StatusOK).raw), &list))
	if len(list.Games) != len(s.games) {
		t.Fatalf("%d games, want %d", len(list.Games), len(s.games))
	}
	for i, game := range s.games {
		options, err := json.Marshal(game.Options())
		must(t, err)
		message{t, string(list.Games[i])}.has(fmt.Sprintf(`{"name":%q,"options":%s}`, game.Name(), options))
	}
}

func TestANewRoomWaits(t *testing.T) {
	s := newSite(t)
	ana := s.guest("Ana")
	room := ana.post("/api/v1/rooms", `{"game":"tictactoe","options":{"size":"4","line":4}}`).is(http.StatusCreated)
	code := room.text("code")
	room.has(`{"seat":0,"url":"` + s.url + `/r/` + code + `"}`)
	ana.get(roomAPI(code)).is(http.StatusOK).has(`{"type":"state","phase":"waiting","match":0,"seat":0,"toAct":[],
		"outcome":null,"view":null,"options":{"size":"4","line":"4"},"players":[{"name":"Ana"},null]}`)
	s.stranger().get(roomAPI(strings.ToLower(code))).is(http.StatusOK).has(`{"phase":"waiting","seat":null}`)
}

func TestBadRoomsAreRefused(t *testing.T) {
	ana := newSite(t).guest("Ana")
	for body, code := range map[string]string{
		`{}`:               "unknown-game",
		`{"game":"chess"}`: "unknown-game",
		`{"game":"hangman","options":{"lives":"0"}}`:  "option-range",
		`{"game":"hangman","options":{"mode":"odd"}}`: "option-choice",
		`{"game":"hangman","options":{"hats":"1"}}`:   "unknown-option",
		`{"game":"hangman","options":{"lives":true}}`: "bad-field",
		`{"game":"hangman","options":[]}`:             "bad-field",
		`{"game":"hangman","seat":2}`:                 "bad-seat",
		`{"game":"hangman","seat":256}`:               "bad-seat",
		`{"game":"hangman","seat":"1"}`:               "bad-field",
		`{"game":"hangman","bot":"wizard"}`:           "unknown-level",
		`{"game":"hangman","clock":"4+0"}`:            "bad-clock",
		`{"game":"hangman","clock":"1209601+0"}`:      "bad-clock",
	} {
		ana.post("/api/v1/rooms", body).fails(http.StatusBadRequest, code)
	}
	ana.get("/api/v1/rooms").has(`{"rooms":[],"next":null}`)
}

func TestJoiningTakesTheFreeSeatOnce(t *testing.T) {
	s := newSite(t)
	ana, boris := s.guest("Ana"), s.guest("Boris")
	code := ana.create(`{"game":"tictactoe","seat":1}`)
	for range 2 {
		ana.join(code).is(http.StatusOK).has(`{"seat":1}`)
		boris.join(code).is(http.StatusOK).has(`{"seat":0}`)
	}
	s.guest("Vera").join(code).fails(http.StatusConflict, "room-full")
	boris.get(roomAPI(code)).has(`{"phase":"playing","match":1,"seat":0,"toAct":[0],"outcome":null}`)
}

func TestACancelledRoomIsGone(t *testing.T) {
	s := newSite(t)
	ana := s.guest("Ana")
	code := ana.create(ticTacToe)
	ana.enter(code).do("cancel", "").has(`{"phase":"closed"}`)
	s.guest("Boris").join(code).fails(http.StatusGone, "room-closed")
	ana.get("/api/v1/rooms").has(`{"rooms":[]}`)
}

func TestPairingSeatsTwoWhoAskAndNeverOneTwice(t *testing.T) {
	s := newSite(t)
	ana := s.guest("Ana")
	room := ana.post("/api/v1/pairings", ticTacToe).is(http.StatusOK)
	ana.post("/api/v1/pairings", ticTacToe).has(room.raw)
	s.guest("Boris").post("/api/v1/pairings", "").has(`{"code":"` + room.text("code") + `"}`)
	ana.get(roomAPI(room.text("code"))).has(`{"phase":"playing"}`)
}

func TestTheListHasOnlyListedRoomsThatAreOpen(t *testing.T) {
	s := newSite(t)
	s.guest("Vera").create(`{"game":"tictactoe","listed":false}`)
	room := s.startMatch(`{"game":"tictactoe","clock":"30/move"}`)
	s.stranger().get("/api/v1/rooms").is(http.StatusOK).has(`{"next":null,"rooms":[{"code":"` + room.code + `",
		"game":"tictactoe","phase":"playing","options":{"size":"3","line":"3"},"clock":"30/move",
		"players":[{"name":"Ana"},{"name":"Boris"}]}]}`)
	room.ana.enter(room.code).do("resign", "")
	s.stranger().get("/api/v1/rooms").has(`{"rooms":[]}`)
}

func TestTheListComesInPagesOfAHundred(t *testing.T) {
	ana := newSite(t).guest("Ana")
	var created []string
	for range 100 {
		created = append(created, ana.create(ticTacToe))
	}
	ana.get("/api/v1/rooms").has(`{"next":null}`)
	created = append(created, ana.create(ticTacToe))
	slices.Sort(created)

	first := ana.get("/api/v1/rooms")
	last := ana.get("/api/v1/rooms?after=" + first.text("next"))
	last.has(`{"next":null}`)
	var listed []string
	for _, page := range []response{first, last} {
		for _, room := range page.fields()["rooms"].([]any) {
			listed = append(listed, room.(map[string]any)["code"].(string))
		}
	}
	if !slices.Equal(listed, created) {
		t.Errorf("listed %v, want %v", listed, created)
	}
}

func TestAMatchIsGivenWholeOnlyOnceItIsOver(t *testing.T) {
	s := newSite(t)
	room := s.startMatch(`{"game":"mastermind"}`)
	ana, boris := room.connect()
	matches := roomAPI(room.code) + "/matches/"
	ana.play("set 1232")
	boris.play("1324")
	room.ana.get(matches+"1").fails(http.StatusConflict, "match-running")
	boris.play("1232")
	s.stranger().get(matches + "1").is(http.StatusOK).has(`{"game":"mastermind","match":1,
		"outcome":{"winner":1,"reason":"solved"},"moves":[
		{"number":1,"seat":0,"move":"set 1232","answer":""},
		{"number":2,"seat":1,"move":"1324","answer":"1,2"},
		{"number":3,"seat":1,"move":"1232","answer":"4,0"}]}`)
	for _, number := range []string{"0", "2", "-1", "one", "99999999999999999999"} {
		s.stranger().get(matches+number).fails(http.StatusNotFound, "no-match")
	}
}

func TestAValueIsTheSameBytesOverHTTPOnASocketAndInADownload(t *testing.T) {
	room := newSite(t).startMatch(`{"game":"battleship"}`) // its view has a field with omitzero
	ana, _ := room.connect()
	if onSocket, overHTTP := ana.do("resign", "").raw+"\n", room.ana.get(roomAPI(room.code)).raw; onSocket != overHTTP {
		t.Errorf("on the socket %s\nover HTTP %s", onSocket, overHTTP)
	}
	if record, download := room.ana.get(roomAPI(room.code)+"/matches/1").raw, room.ana.get("/r/"+room.code+"/matches/1/download").raw; record != download {
		t.Errorf("from the API %s\ndownloaded %s", record, download)
	}
}
