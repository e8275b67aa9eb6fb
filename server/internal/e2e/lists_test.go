package e2e

import "testing"

func TestATeacherCorrectsADoubtfulListOnAPhone(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	host := newPerson(t, server.address, phone, "de")
	host.open("/host/lists/hangman?key=" + server.hostKey())
	host.see(`[name="alphabet"][value="de"]:checked`)
	host.fill("#pasted", "Tier§Satz\nOtter§er schwimmt\nStraße§für Autos\nU1.003§Nummer")
	host.tap("#new-list .primary")
	host.read("#doubts", "nicht wie Wörter")
	host.inspect("list-doubtful")

	host.tap("#layout summary")
	host.tap(`label:has([name="separator"][value="other"])`)
	host.see(`#reading:has([name="typed-separator"]) [data-only-when="separator=other"]:not([hidden])`)
	host.fill(`[name="typed-separator"]`, "§")
	host.read("#words li b", "Tier")
	host.see(`[name="hint"][value="2"]`)
	host.tap("#words li:last-child label")
	host.tap(`label:has([name="header"][value="1"])`)
	host.read("#words li b", "Otter")
	host.see("#words li:last-child input:not(:checked)")
	host.fill("#field-name", "Woche 1")
	host.inspect("list-corrected")
	host.tap("#save-list")
	host.read("#saved", "2 Wörter")
	host.inspect("list-saved")

	host.tap(`#saved a`)
	host.read("#words", "für Autos")
	host.inspect("list-reopened")
	host.tap(`main > p a[href="./host/lists/hangman"]`)
	host.tap(`#saved [value="quiz"]`)
	host.see(`[name="r2.alphabet"][value="de"]:checked`)
	host.open("/host/lists/hangman")
	host.tap("#saved .grave")
	host.see("#saved [data-ui-armed]")
	host.tap("#saved .grave")
	host.seeNo("#saved li")
}
