package server_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestTheTVIsDrawnAtOnceWithListedRoomsOnlyAndMakesNoGuest(t *testing.T) {
	s := newSite(t)
	listed, private := s.startMatch(ticTacToe), s.startMatch(`{"game":"tictactoe","listed":false}`)
	open, hidden := s.guest("Vera").create(ticTacToe), s.guest("Gleb").create(`{"game":"dice","listed":false}`)
	page := s.stranger().get("/tv").is(http.StatusOK)
	for _, text := range []string{"Ana", "Boris", `id="tv-` + listed.code + `"`, `id="board"`, `role="grid"`, open} {
		page.says(text)
	}
	if strings.Contains(page.raw, private.code) || strings.Contains(page.raw, hidden) {
		t.Error("the screen shows a private room")
	}
	page.hasHeader("Set-Cookie", "")
}

func TestThePosterRefusesWhatNoNetworkHasAndKeepsWhatWasTyped(t *testing.T) {
	host := newSite(t).browser()
	for form, complaint := range map[string]string{
		"password=sesame": "network&#39;s name",
		"password=sesame&network=" + strings.Repeat("n", 33):    "network&#39;s name",
		"network=home&password=" + strings.Repeat("sesame", 11): "at most 64",
	} {
		page := host.post("/poster", form).is(http.StatusBadRequest)
		page.says(complaint)
		page.says(`value="sesame`)
		if strings.Contains(page.raw, "poster-wifi") {
			t.Errorf("%s gets a code", form)
		}
	}
	if strings.Contains(host.get("/poster?network=home&password=sesame").raw, "sesame") {
		t.Error("a password is taken from an address")
	}
}

func TestTheTVCarriesOnThroughAnErase(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		before := s.startMatch(ticTacToe)
		tv := s.stranger().dial("/tv/socket")
		shows := func(text string) {
			t.Helper()
			for range 10 {
				if strings.Contains(tv.next().raw, text) {
					return
				}
			}
			t.Fatalf("no patch has %s", text)
		}
		shows("tv-" + before.code)
		s.browser().with("Authorization", "Bearer sesame").post("/host/erase", "confirm=yes").is(http.StatusSeeOther)
		shows("tv-gathering")
		shows("tv-" + s.startMatch(ticTacToe).code)
	}, withHostKey("sesame"))
}
