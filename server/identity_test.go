package server_test

import (
	"bytes"
	"crypto/sha256"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web"
)

func publicAt(scheme string) func(*site) {
	return func(s *site) { s.config.PublicURL = &url.URL{Scheme: scheme, Host: "games.test"} }
}

func TestTakingASeatNeedsAToken(t *testing.T) {
	s := newSite(t)
	code := s.guest("Ana").create(ticTacToe)
	for _, path := range []string{"/api/v1/rooms", "/api/v1/pairings", roomAPI(code) + "/join", "/r/" + code + "/join"} {
		s.stranger().post(path, ticTacToe).fails(http.StatusUnauthorized, "no-guest").hasHeader("WWW-Authenticate", "Bearer")
		s.stranger().with("Cookie", "parlour=old").post(path, ticTacToe).fails(http.StatusUnauthorized, "no-guest")
		s.stranger().with("Authorization", "Bearer wrong").post(path, ticTacToe).fails(http.StatusUnauthorized, "bad-token")
	}
}

func TestAWrongTokenIsRefusedRatherThanLeftToWatch(t *testing.T) {
	s := newSite(t)
	code, mistaken := s.guest("Ana").create(ticTacToe), s.stranger().with("Authorization", "Bearer wrong")
	mistaken.get(roomAPI(code)).fails(http.StatusUnauthorized, "bad-token")
	_, refused := mistaken.handshake(socketOf(code))
	refused.fails(http.StatusUnauthorized, "bad-token")
}

func TestACookieNamesAGuestAlsoBehindAProxysPassword(t *testing.T) {
	browser := newSite(t).browser().with("Authorization", "Basic YTpi")
	browser.enter(browser.create(ticTacToe)).state.has(`{"seat":0}`)
}

func TestAKnownCookieIsRenewedAndAnUnknownOneReplaced(t *testing.T) {
	browser := newSite(t).browser()
	if renewed := browser.get("/").cookie("parlour"); renewed.Value != browser.token {
		t.Errorf("the cookie became %s", renewed)
	}
	replaced := browser.with("Cookie", "parlour=old").get("/").cookie("parlour")
	browser.with("Cookie", "parlour="+replaced.Value).create(ticTacToe)
}

func TestTheCookieIsHiddenFromScriptsAndSecureOnlyUnderHTTPS(t *testing.T) {
	for scheme, secure := range map[string]bool{"http": false, "https": true} {
		t.Run(scheme, func(t *testing.T) {
			cookie := newSite(t, publicAt(scheme)).stranger().get("/games/tictactoe").cookie("parlour")
			if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Path != "/" || cookie.MaxAge <= 0 || cookie.Secure != secure {
				t.Errorf("the cookie is %s", cookie)
			}
		})
	}
}

func TestOnlyATokensHashIsStored(t *testing.T) {
	s := newSite(t)
	guests := []client{s.guest("Ana"), s.browser()}
	for _, guest := range guests {
		guest.enter(guest.create(ticTacToe)).ask(`{"type":"chat","id":"1","text":"Hello"}`).has(`{"type":"ack"}`)
	}
	s.stop()
	files, err := os.ReadDir(s.data)
	must(t, err)
	var stored []byte
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(s.data, file.Name()))
		must(t, err)
		stored = append(stored, data...)
	}
	for _, guest := range guests {
		hash := sha256.Sum256([]byte(guest.token))
		if plain, hashed := bytes.Contains(stored, []byte(guest.token)), bytes.Contains(stored, hash[:]); plain || !hashed {
			t.Errorf("stored as it is: %t; as a hash: %t", plain, hashed)
		}
	}
}

func TestAGuestWhoHasABotsNameFromAnEarlierReleaseLosesIt(t *testing.T) {
	token, hash := "earlier", rooms.TokenHash(sha256.Sum256([]byte("earlier")))
	s := newSite(t, func(s *site) {
		s.wrap = func(store rooms.Store) rooms.Store {
			must(t, store.AddGuest(t.Context(), rooms.Guest{ID: "impostor", Name: "Hard bot"}, hash, time.Now()))
			return store
		}
	})
	impostor := s.stranger().with("Authorization", "Bearer "+token)
	players := impostor.get(roomAPI(impostor.create(ticTacToe))).fields()["players"].([]any)
	if name := players[0].(map[string]any)["name"].(string); !web.IsFriendlyName(name) {
		t.Errorf("the guest is called %q", name)
	}
}
