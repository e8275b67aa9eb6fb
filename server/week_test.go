package server_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlour/parlour/server/internal/identity"
)

func (c client) form(path, fields string) response {
	return c.with("Content-Type", "application/x-www-form-urlencoded").post(path, fields)
}

func deviceCode(c client) string {
	return regexp.MustCompile(`/device\?code=([\w.]+)`).FindStringSubmatch(c.post("/me/device", "").is(http.StatusOK).raw)[1]
}

func TestALinkAddsOneDeviceAndBothStaySignedIn(t *testing.T) {
	onVirtualTime(t, func(_ *testing.T, s *site) {
		ana := s.guest("Ana")
		room := ana.create(ticTacToe)
		s.guest("Boris").join(room)
		stale, code := deviceCode(ana), deviceCode(ana)
		s.stranger().form("/device", "code="+stale).fails(http.StatusBadRequest, "device-link")
		s.stranger().get("/device?code=" + code).is(http.StatusOK).says("Continue here as Ana?")

		joined := s.stranger().form("/device", "code="+code)
		joined.leadsTo("/r/" + room)
		phone := s.stranger().with("Cookie", identity.TokenCookie+"="+joined.cookie(identity.TokenCookie).Value)
		phone.form("/device", "code="+code).leadsTo("/r/" + room)
		s.stranger().form("/device", "code="+code).fails(http.StatusBadRequest, "device-link")
		for _, device := range []client{ana, phone} {
			device.get(roomAPI(room)).has(`{"seat":0}`)
		}

		late := deviceCode(ana)
		time.Sleep(11 * time.Minute)
		s.stranger().form("/device", "code="+late).fails(http.StatusBadRequest, "device-link")
	})
}

func TestTheFormTakesDaysAndAnyTypedClock(t *testing.T) {
	ana := newSite(t).guest("Ana")
	for fields, want := range map[string]string{
		"clock=259200/move": "259200/move",
		"clock=other&clock-time=1,5&clock-unit=minutes&clock-for=match&clock-increment=+7": "90+7",
		"clock=other&clock-time=12&clock-unit=hours&clock-for=move&clock-increment=x":      "43200/move",
		"clock=other&clock-time=14&clock-unit=days&clock-for=match":                        "1209600+0",
	} {
		room := strings.TrimPrefix(ana.form("/games/draughts", fields).is(http.StatusSeeOther).header.Get("Location"), "/r/")
		ana.get(roomAPI(room)).says(`"` + want + `"`)
	}
	for _, typed := range []string{"15", "soon", "", "-1", "NaN", "1e99"} {
		page := ana.form("/games/draughts", "clock=other&clock-unit=days&clock-time="+typed).is(http.StatusBadRequest)
		page.says("from 5 seconds to 14 days")
		page.says(`value="days" checked`)
	}
}

func TestTheLobbySaysWhereItIsMyMoveAndHowLongIHave(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, s *site) {
		ana, boris := s.guest("Ana"), s.guest("Boris")
		var rooms []string
		for _, settings := range []string{`"clock":"86400/move","seat":0`, `"clock":"259200/move","seat":0`, `"clock":"86400/move","seat":1`} {
			rooms = append(rooms, ana.create(`{"game":"tictactoe",`+settings+`}`))
			boris.join(rooms[len(rooms)-1])
		}
		time.Sleep(time.Hour)
		row := regexp.MustCompile(`id="own-(\w+)".*?(Your move.*?>([\d:]+)<|Return)`)
		var got []string
		for _, found := range row.FindAllStringSubmatch(ana.get("/").raw, -1) {
			got = append(got, found[1], found[3])
		}
		if want := rooms[0] + " 23:00:00 " + rooms[1] + " 71:00:00 " + rooms[2] + " "; strings.Join(got, " ") != want {
			t.Errorf("the lobby has %q, want %q", got, want)
		}
	})
}
