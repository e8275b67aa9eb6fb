package e2e

import (
	"database/sql"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite"
)

func TestAPageLearnsWhyItsRoomDoesNotOpen(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	network := startProxy(t, server.address)
	watcher := newPerson(t, network.address, phone, "en")
	watch := func() {
		watcher.open("/r/" + server.sit("Ana", "", `{"game":"tictactoe","bot":"easy"}`).code)
		watcher.see("#crowd svg")
	}
	restart := func(meanwhile func()) {
		server.kill()
		meanwhile()
		server.start()
	}

	// A cause that may pass is shown, and the page keeps trying.
	watch()
	eval[bool](watcher, `((guess) => {
		window.guessing = setInterval(guess, 100); // or the allowance refills on a slow machine
		return Promise.all(Array.from({length: 64}, guess)).then(() => true);
	})(() => fetch("./api/v1/rooms/00000").catch(() => {}))`)
	network.cut()
	watcher.read(offline, "Too many wrong room codes")
	watcher.read(offline, "Reconnecting")
	eval[bool](watcher, "!clearInterval(guessing)")

	restart(func() {
		db, err := sql.Open("sqlite", filepath.Join(server.data, "parlour.db"))
		server.check(err)
		_, err = db.ExecContext(t.Context(), `UPDATE entries SET data = x'00' WHERE length(room) = 5`)
		server.check(err)
		server.check(db.Close())
	})
	await[bool](watcher, `dispatchEvent(new Event("online"))`) // which ends the long pauses between tries
	watcher.read(".problem h1", "damaged")

	watch()
	restart(func() {
		server.data = t.TempDir()
		server.log.Reset() // of the damage
	})
	watcher.read(".problem h1", "no room with that code")
}
