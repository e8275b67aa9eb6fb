package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATeacherRunsALessonFromTheConsole(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	key, err := os.ReadFile(filepath.Join(server.data, "host-key"))
	host := newPerson(t, server.address, desktop, "en")
	host.must(err)
	pupil, spare := newPerson(t, server.address, phone, "en"), newPerson(t, server.address, phone, "ru")
	host.open("/host")
	host.read(".problem h1", "terminal")
	host.open("/host?key=" + strings.TrimSpace(string(key)))
	pupil.open("/")
	host.read("#guests h2", "1 here")
	host.tap("#switch-locked")
	host.see(`#switch-locked[aria-checked="true"]`)

	host.tap(`a[href="/host/lists/hangman"]`)
	host.fill("#pasted", "otter, it swims\nbadger, it digs\nкот")
	host.tap(".line .primary")
	host.read("#unusable", "кот")
	host.inspect("host-list")
	host.tap("#list .primary")
	host.read("main form", "2 words")
	host.inspect("host-pair")
	host.tap("main form .primary")
	pupil.see(`body[data-ui-ready] #state[data-match="1"]`)

	host.read("#guests li", "playing")
	host.tap("#open-rooms summary")
	host.tap("#guests summary")
	host.fill(`#guests [name="name"]`, "<b>Ana</b>")
	host.tap(`#guests [action$="/name"] button`)
	pupil.read("#player-0", "<b>Ana</b>")
	host.read("#open-rooms summary", "<b>Ana</b>")
	host.inspect("host-console")

	host.tap(`#guests [action$="/transfer"] button`)
	code := await[string](host, `document.querySelector(".transfer img").naturalWidth && document.querySelector("#transfer-code").textContent`)
	host.inspect("host-transfer")
	spare.open("/recover")
	spare.fill(`main [name="code"]`, code)
	spare.inspect("recover")
	spare.tap("main .primary")
	spare.read(".own", "<b>Ana</b>")

	host.open("/host")
	host.tap("#open-rooms summary")
	host.tap(`#open-rooms [name="winner"][value="0"]`)
	host.see("#open-rooms [data-ui-armed]")
	host.tap(`#open-rooms [name="winner"][value="0"]`)
	host.read("#finished-rooms summary", "Winner: <b>Ana</b>")
	host.tap("#finished-rooms summary")
	host.tap("#finished-rooms .grave")
	host.see("#finished-rooms [data-ui-armed]")
	host.tap("#finished-rooms .grave")
	host.see("#finished-rooms .nothing")
	host.tap(`[data-open="erase"]`)
	host.tap("#erase .grave")
	host.see(`#switch-locked[aria-checked="false"]`)
	host.seeNo("#erase[open]")
}
