package server_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestGeneratedNamesHideChosenOnesEverywhereAndLoseNone(t *testing.T) {
	s, host := hosted(t)
	room := s.startMatch(ticTacToe)
	host.does("/host/rooms/"+room.code+"/result", "match=1&winner=0")
	host.does("/host/house", "pinned=standings")
	pages := []string{"/host", "/host/results.csv", "/tv", "/api/v1/leaderboard", roomAPI(room.code) + "/matches/1"}

	host.with("Accept-Language", "ru").does("/host/house", "made-up-names=yes")
	standIn := room.boris.name()
	message{t, standIn}.finds(`^(\p{Cyrillic}+ ){2}\d+$`)
	host.does("/host/house", "made-up-names=yes&gentle=yes")
	s.restart()
	for _, page := range pages {
		shown := host.get(page).is(http.StatusOK)
		shown.omits("Boris")
		shown.says(standIn)
	}
	host.does("/host/house", "made-up-names=no")
	for _, page := range pages {
		host.get(page).says("Boris")
	}
}

func TestANameThatTheHostGivesStaysUntilTheHostLetsTheGuestChoose(t *testing.T) {
	s, host := hosted(t)
	pupil := s.browser()
	pupil.post("/settings", "name=Rude").leadsTo("/")
	path := host.guestPath("Rude") + "/name"
	host.does(path, "name=Anna+K")
	s.restart()
	pupil.post("/settings", "name=Rude").is(http.StatusBadRequest).says("only the host can change it")
	pupil.post("/settings", "name=Anna+K&theme=dark").leadsTo("/")
	host.does("/host/house", "made-up-names=yes")
	pupil.get("/").says("Only the host can change your name")
	host.console().says("<bdi>Anna K</bdi>")
	host.does("/host/house", "made-up-names=no")

	host.console().says("Let them choose a name")
	host.does(path, "choose=yes")
	host.console().says("<bdi>Anna K</bdi>")
	pupil.post("/settings", "name=Anya").leadsTo("/")
	host.console().says("<bdi>Anya</bdi>")
}

func TestNobodyCanBeGivenABotsName(t *testing.T) {
	s, host := hosted(t)
	s.guest("Ana")
	s.browser().post("/settings", "name=Hard+bot").is(http.StatusBadRequest).says("belongs to a bot")
	s.stranger().post("/api/v1/guests", `{"name":"сильный БОТ"}`).fails(http.StatusBadRequest, "name-of-bot")
	host.post(host.guestPath("Ana")+"/name", "name=Laki+bot").fails(http.StatusBadRequest, "name-of-bot")
}

func TestARemovedGuestIsToldUntilTheyChooseToStartAgain(t *testing.T) {
	const told = "The host has removed you."
	s, host := hosted(t)
	program, person := s.guest("Ana"), s.browser()
	person.post("/settings", "name=Rude").leadsTo("/")
	host.does(host.guestPath("Ana")+"/remove", "")
	host.does(host.guestPath("Rude")+"/remove", "")

	program.get("/?start-again").fails(http.StatusUnauthorized, "bad-token").has(`{"reason":"removed","message":"` + told + `"}`)
	_, refusal := person.handshake("/lobby/socket")
	refusal.is(http.StatusUnauthorized).says(told)
	for _, page := range []response{person.get("/"), person.get("/me"), person.post("/pair", "")} {
		page.is(http.StatusUnauthorized).hasHeader("Set-Cookie", "").says(told)
	}
	back := person.get("/").finds(`href="\.([^"]*)">Come back`)

	host.does("/host/house", "locked=yes")
	person.get("/").says("letting nobody new in")
	person.get(back).is(http.StatusForbidden)
	host.does("/host/house", "locked=no")
	returned := person.get(back)
	returned.leadsTo("/")
	if name := person.with("Cookie", "parlour="+returned.cookie("parlour").Value).name(); name == "Rude" {
		t.Errorf("the new guest is called %q", name)
	}

	hostCookie := "; parlour-host=" + host.get("/host?key=sesame").cookie("parlour-host").Value
	person.with("Cookie", "parlour="+person.token+hostCookie).console()
}

func TestARemovedGuestsNameLeavesTheBigScreen(t *testing.T) {
	for _, test := range []struct {
		part string
		over bool
	}{{"tv-pairings", false}, {"tv-finale", true}} {
		t.Run(test.part, func(t *testing.T) {
			s, host := hosted(t)
			room := s.startMatch(ticTacToe)
			host.does("/host/rooms/"+room.code+"/result", "match=1&winner=0")
			room.boris.join(room.ana.create(ticTacToe))

			id := host.post("/api/v1/tournaments", strings.Replace(smallTournament, "knockout", "round-robin", 1)).text("id")
			tournament := "/api/v1/tournaments/" + id
			entrants := []client{room.ana, room.boris}
			if !test.over {
				entrants = append(entrants, s.guest("Vera"), s.guest("Gleb"))
			}
			for _, entrant := range entrants {
				entrant.post(tournament+"/enter", "").is(http.StatusOK)
			}
			host.post(tournament+"/start", "").is(http.StatusOK)
			if test.over {
				room.boris.post(tournament+"/withdraw", "").is(http.StatusOK)
			}
			before := s.stranger().get("/tv")
			before.finds(`id="` + test.part + `".*?(Ana).*</main>`)

			host.does(host.guestPath("Ana")+"/remove", "")
			after := s.stranger().get("/tv")
			after.omits("Ana")
			after.says("Boris")
		})
	}
}
