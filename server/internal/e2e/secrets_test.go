package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
)

// exposure returns all that a browser holds of the room that it has open, by source.
func (p *person) exposure(f *frames) map[string]string {
	p.t.Helper()
	code := eval[string](p, `document.querySelector("[data-room]").dataset.room`)
	var spoken strings.Builder
	for _, node := range call(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		for _, value := range []*accessibility.Value{node.Name, node.Description, node.Value} {
			if value != nil {
				spoken.Write(value.Value)
			}
		}
	}
	const download = "fetch(%s).then((reply) => reply.text())"
	found := map[string]string{
		"page":               eval[string](p, "document.documentElement.outerHTML"),
		"page as served":     eval[string](p, download, "/r/"+code),
		"snapshot":           eval[string](p, download, "/api/v1/rooms/"+code),
		"record":             eval[string](p, download, "/api/v1/rooms/"+code+"/matches/1"),
		"first frame":        f.await(1, toBrowser, firstFrame)[0],
		"frames":             strings.Join(f.holding(toBrowser, ""), "\n"),
		"accessibility tree": spoken.String(),
	}
	for source, text := range found {
		found[source] = strings.ReplaceAll(text, code, "CODE")
	}
	return found
}

// A board may draw a secret piece by piece, where no search would find it. So two rooms that differ
// only in their secrets must also look the same to a watcher, and different to whoever set them.
func TestAPrivateWindowLearnsNoSecret(t *testing.T) {
	t.Parallel()
	rows := strings.Fields(battleshipRows)
	fleet := strings.Join(rows, "/")
	slices.Reverse(rows)
	flipped := strings.Join(rows, "/")
	for game, c := range map[string]struct {
		form, verb, guess string
		secrets           [2]string
	}{
		"hangman":    {"", "set", "e", [2]string{"zyzzyva", "qoppuks"}},
		"mastermind": {"places=6", "set", "111111", [2]string{"635264", "426553"}},
		"battleship": {"mode=one-way", "place", "j9", [2]string{fleet, flipped}},
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			needBrowser(t)
			server := startParlour(t)
			setter, guesser := newPerson(t, server.address, desktop, "en"), newPerson(t, server.address, desktop, "en")
			window := newPerson(t, server.address, desktop, "en")
			var watched, known [2]map[string]string
			for i, secret := range c.secrets {
				path := setter.createRoom(game, c.form)
				guesser.join(path)
				early := window.newTab()
				earlyFrames := early.recordFrames()
				early.open(path)
				earlyFrames.await(1, toBrowser, firstFrame)
				setter.reach(0)
				setter.enterMove(c.verb + " " + secret)
				guesser.reach(1)
				guesser.enterMove(c.guess)
				early.reach(2)
				early.read("#crowd", "1 watching")

				arrive := func(p *person) map[string]string {
					tab := p.newTab()
					defer tab.close()
					f := tab.recordFrames()
					tab.open(path)
					f.await(1, toBrowser, firstFrame)
					if p == setter && game == "hangman" {
						tab.tap("#show-phrase") // it is hidden until asked for
					}
					return tab.exposure(f)
				}
				watched[i], known[i] = arrive(window), arrive(setter)
				for _, seen := range []map[string]string{early.exposure(earlyFrames), watched[i]} {
					for source, text := range seen {
						if strings.Contains(strings.ToLower(text), secret) {
							t.Errorf("the secret is in the %s", source)
						}
					}
				}
				early.close()
			}
			delete(watched[0], "frames") // how many there are depends on timing
			for source := range watched[0] {
				if difference := firstDifference(watched[0][source], watched[1][source]); difference != "" {
					t.Errorf("the watcher's %s depends on the secret: %s", source, difference)
				}
				if source != "record" && known[0][source] == known[1][source] {
					t.Errorf("the setter's own %s does not show the secret, so the comparison proves nothing", source)
				}
			}
		})
	}
}
