package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/parlour/parlour/rooms/quiz"
)

var pictures = flag.String("pictures", "", "take the manual's screenshots, and save them in this `folder`")

// There are no bots or dice in the pictures, so two runs differ only in the codes and the quiz's countdown.
func TestPicturesForTheManual(t *testing.T) {
	if *pictures == "" {
		t.Skip("docs/screenshots/make runs this")
	}
	needBrowser(t)
	server := startParlour(t, "--public-url", "http://parlour.test")
	tv := newPerson(t, server.address, device{"tv", 1600, 900, false}, "en")
	tv.open("/tv")

	white, black := newPerson(t, server.address, device{"laptop", 1120, 720, false}, "en"), newPerson(t, server.address, phone, "ru")
	white.takeName("Ana")
	black.takeName("Борис")
	path := white.createRoom("draughts", "")
	black.join(path)
	for i, move := range strings.Fields("c3-d4 f6-g5 b2-c3 g7-f6 g3-f4 g5-h4 a1-b2 b6-c5 d4xb6 a7xc5") {
		mover := []*person{white, black}[i%2]
		mover.reach(i)
		mover.withSidePanel(func() {
			mover.fill("#typed-move input", move)
			mover.press(kb.Enter)
			mover.reach(i + 1)
		})
	}
	white.reach(10)
	white.tap(`[data-phrase="good-luck"]`)
	black.read("#bubble", "Удачи!")
	black.withSidePanel(func() { black.tap(`[data-phrase="thanks"]`) })
	white.read("#lines", "Thank")
	white.draughtsTap("c3")
	savePicture(t, "parlour", sideBySide(white.picture("light"), black.picture("dark")))
	server.asHost("/host/house", "pinned="+strings.TrimPrefix(path, "/r/"))
	tv.see("#tv-" + strings.TrimPrefix(path, "/r/"))

	for _, table := range []struct{ first, second, game, options, moves string }{
		{"Vera", "Goran", "hangman", ``, "set paper boat // it sails in a puddle;-e;-a;-s;-o;-n;-i;-p"},
		{"Dina", "Emil", "battleship", ``, "place " + battleshipRows + ";-place " + battleshipRows + ";a1;-e5;b1;-c3;f7;-h8;d4;-a3"},
		{"Filip", "Hana", "mastermind", ``, "set 3152;-1122;-3344;-3512"},
	} {
		first := server.sit(table.first, "", fmt.Sprintf(`{"game":%q,"options":{%s}}`, table.game, table.options))
		second := server.sit(table.second, first.code, "{}")
		tv.see("#tv-other-" + first.code) // or their order is left to chance
		for move := range strings.SplitSeq(table.moves, ";") {
			if reply, isSecond := strings.CutPrefix(move, "-"); isSecond {
				second.play(reply)
			} else {
				first.play(move)
			}
		}
	}
	winner := server.sit("Kira", "", `{"game":"tictactoe","listed":false}`)
	server.sit("Luka", winner.code, "{}").do(`{"type":"resign","id":"r","match":1}`)
	tv.read("#tv-leaders", "Kira")
	tv.open("/tv")
	tv.see(".tv-other + .tv-other + .tv-other")
	savePicture(t, "tv", tv.picture("dark"))
	server.asHost("/host/house", "pinned=")

	newcomer := newPerson(t, server.address, desktop, "en")
	newcomer.takeName("Mila")
	savePicture(t, "lobby", newcomer.picture("light"))

	savePicture(t, "quiz", quizPicture(t, server))
}

func quizPicture(t *testing.T, server *parlour) image.Image {
	player := newPerson(t, server.address, phone, "en")
	player.takeName("Nina")
	leader := server.openQuiz(`{"rounds":[{"game":"hangman","secret":"set paper boat // it sails in a puddle"},{"game":"dice"},{"game":"region"}]}`)
	names := strings.Fields("Olga Pavel Rada Sasha Teodor")
	var others []*contestant
	for _, name := range names {
		others = append(others, server.joinQuiz(name, leader.code))
	}
	player.tap("#call form button")
	player.see("#own[data-joined]")
	leader.lead(quiz.Start, quiz.Next)
	for i, guesses := range strings.Fields("eaoptrb esatnop ae eisntao eaoprbt") {
		others[i].guess(strings.Split(guesses, "")...)
	}
	player.seePhase(quiz.Guessing)
	player.quizTap("#key-e", "#key-a", "#key-s", "#key-p", "#key-n")
	tv := newPerson(t, server.address, device{"tv", 1280, 720, false}, "en")
	tv.open("/tv")
	tv.tap("#screen-sound[data-ui-needed]")
	tv.seeNo("#screen-sound[data-ui-needed]")
	tv.read("#screen-lanes li:last-child", "5 guesses")
	return sideBySide(tv.picture("dark"), player.picture("light"))
}

func (p *person) takeName(name string) {
	p.t.Helper()
	p.open("/")
	p.tap(`[data-open="settings"]`)
	p.fill(`#settings [name="name"]`, name)
	p.tap("#settings .primary")
	p.read(".masthead .who", name)
}

// picture shows the page at rest, without a caret or a ring of focus.
func (p *person) picture(theme string) image.Image {
	p.t.Helper()
	await[bool](p, `document.readyState === "complete" && !document.activeElement.blur()`)
	p.prefer(theme)
	shot, err := png.Decode(bytes.NewReader(call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{}).Data))
	p.must(err)
	return shot
}

// sideBySide stands screens on one line, each in a grey frame that shows on any background.
func sideBySide(screens ...image.Image) image.Image {
	const frame, gap = 6, 24
	size := image.Pt(-gap, 0)
	for _, screen := range screens {
		framed := screen.Bounds().Inset(-frame)
		size = image.Pt(size.X+gap+framed.Dx(), max(size.Y, framed.Dy()))
	}
	sheet := image.NewNRGBA(image.Rectangle{Max: size})
	left := 0
	for _, screen := range screens {
		place := screen.Bounds().Add(image.Pt(left+frame, size.Y-frame-screen.Bounds().Dy()))
		draw.Draw(sheet, place.Inset(-frame), image.NewUniform(color.Gray{Y: 0x60}), image.Point{}, draw.Src)
		draw.Draw(sheet, place, screen, image.Point{}, draw.Src)
		left = place.Max.X + frame + gap
	}
	return sheet
}

func savePicture(t *testing.T, name string, picture image.Image) {
	t.Helper()
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, paletted(picture))
	if err == nil {
		err = os.WriteFile(filepath.Join(*pictures, name+".png"), file.Bytes(), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
