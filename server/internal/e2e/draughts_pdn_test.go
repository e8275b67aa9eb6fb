package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/charmap"
)

const clubGames = `[Event "Кубок клуба"] [Site "Тверь"] [Date "1998.05.??"]
[White "Анна Орлова"] [Black "Борис <b>Лебедев</b>"]
1. c3-d4 f6-e5 {размен} 2. d4:f6 g7:e5 3. a3-b4 1-0

[Event "Кубок клуба"] [White "Вера Соколова"] [Black "Анна Орлова"]
1. c3-d4 f6-e5 2. a3-b4 0-1

[Event "Окончание"] [FEN "W:WKc1,a3:BKb8,h6"]
1. c1-b2 b8-a7 2. b2-c1 a7-b8 3. c1-b2 b8-a7 4. b2-c1 a7-b8 5. a3-b4 1/2-1/2

[Event "Сеанс одновременной игры"] [White "Глеб Воронов"] [Black "Дарья Синицына"]
1. 32-28 19-23 2. 28x19 14x23 0-2

[White "Hana"] [Black "Pavel"] [GameType "29"]
1. a3-b4 *
`

func TestAPDNFileLeadsToARoom(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	p := newPerson(t, server.address, desktop, "en")
	saved, err := charmap.Windows1251.NewEncoder().String(clubGames)
	p.must(err)
	file := filepath.Join(t.TempDir(), "club.pdn")
	p.must(os.WriteFile(file, []byte(saved), 0o600))

	p.open("/pdn")
	p.do(chromedp.SetUploadFiles(chromedp.CSS(`[type="file"]`), []string{file}))
	p.read(".pdn-head", "5 games")
	p.read(".pdn-verdict", "2 have errors")
	p.read("#game-1", "Борис <b>Лебедев</b>")
	p.read("#game-2 .pdn-fault", "Move 2, a3-b4 (line 6). Capturing is compulsory")
	p.read("#game-4", "International")
	p.inspect("pdn-games")

	link := func(selector string) string {
		return eval[string](p, `document.querySelector(%s).href.slice(location.origin.length)`, selector)
	}
	first, afterDraw := link("#game-1 a"), link("#game-3 .pdn-note a")
	p.open(afterDraw)
	p.see("body[data-ui-ready] .replay")
	p.tap(`[data-step="last"]`)
	p.seePosition(1)
	p.read("#sentence", "A draw. So says the game’s record.")

	p.open(first)
	p.see("body[data-ui-ready] .replay")
	p.press(kb.End)
	p.read("#sentence", "Анна Орлова wins.")
	p.see(`.doings a[href*="fen="]`)
	p.press(kb.Home)
	p.seePosition(0)
	p.tap(`[data-step="forward"]`)
	p.seePosition(1)
	p.press(kb.ArrowRight)
	p.seePosition(2)
	p.inspect("pdn-viewer")
	p.tap("#resume")
	p.see(`[name="seat"][value="white"]:checked + span`)
	p.tap(".ways .primary")
	p.see(`body[data-ui-ready][data-page="room"]`)
	room := eval[string](p, "location.pathname")
	newPerson(t, server.address, phone, "ru").join(room)
	p.reach(0)
	if text := p.downloadPDN(room); !strings.Contains(text, `[FEN "W:Wa1,a3,b2,c1,d2,d4,`) || !strings.Contains(text, ",e5,") {
		t.Errorf("the room starts from another position:\n%s", text)
	}
}

func (p *person) downloadPDN(room string) string {
	p.t.Helper()
	return eval[string](p, `fetch(%s).then((response) => response.text())`, room+"/matches/1/download")
}

func TestAMatchDownloadsAsPDN(t *testing.T) {
	t.Parallel()
	// The man on 10 reaches 26 by 17 or by 19.
	p := startMatch(t, "draughts", "variant=english&fen=B:W14,15,22,23:B10")
	p.typeMove(0, "10x19x26")
	p.typeMove(1, "14-9")
	p.typeMove(0, "26-31")
	player := p.seats[0]
	address := await[string](player, `document.querySelector("a[download]").href`)
	text := eval[string](player, `fetch(%s).then((response) => response.text())`, address)
	for _, want := range []string{`[GameType "21"]`, `[Result "*"]`, `[FEN "B:W14,15,22,23:B10"]`, "1. 10x19x26 14-9 2. 26-31 *"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}

	player.open("/pdn")
	player.fill("#pasted", text)
	player.tap(".tool-page .primary")
	player.read("#game-1", "English · 2 moves")
	player.open(eval[string](player, `document.querySelector("#game-1 a").href.slice(location.origin.length)`))
	player.read("#node-1", "10×19×26")
}
