package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBattleshipEditorOnAPhone(t *testing.T) {
	t.Parallel()
	p := startMatch(t, "battleship", "")
	me := p.seats[1]
	lies := func(squares ...string) {
		t.Helper()
		for _, name := range squares {
			me.see("#dock-" + name + "[data-ui-ship]")
		}
	}
	first := battleshipDraft(me)
	if len(first) != 20 || slices.Equal(first, battleshipDraft(p.seats[0])) {
		t.Fatalf("the first draft is %v, want a random fleet", first)
	}
	me.seeNo("[data-ui-clash]")
	me.see(battleshipTool("undo") + `[aria-disabled="true"]`)

	battleshipPaste(me)
	me.tap("#dock-a1")
	me.tap("#dock-c7")
	lies("c7", "f7")
	me.tap("#dock-c7")
	lies("c7", "c10")
	me.tap(battleshipTool("turn"))
	lies("c7", "f7")

	// The window is made too short for the page, so that a drag could scroll it.
	me.use(device{"short", 360, 480, true})
	me.drag(me.centre("#dock-d7"), me.centre("#dock-d2"))
	lies("c2", "f2")
	if !eval[bool](me, "document.documentElement.scrollHeight > innerHeight && scrollY === 0") {
		t.Error("the page moved under a drag, or had no room to")
	}
	me.use(phone)
	me.see("#shipyard[data-ui-clash] .ship[data-ui-held][data-ui-clash]")
	me.inspect("battleship-editor")
	me.tap(battleshipTool("confirm"))
	me.read("#notice", "нельзя касаться")

	me.drag(me.centre("#dock-c2"), me.centre("#dock-j9"))
	lies("g9", "j9")
	me.seeNo("[data-ui-clash]")

	before := battleshipDraft(me)
	p.move(0, battleshipTool("confirm"))
	me.open(p.path)
	if after := battleshipDraft(me); !slices.Equal(after, before) {
		t.Fatalf("a reload turned %v into %v", before, after)
	}

	me.tap(battleshipTool("shuffle"))
	me.read("#announcer", "заново")
	shuffled := battleshipDraft(me)
	if slices.Equal(shuffled, before) {
		t.Fatal("a shuffle changed nothing")
	}
	me.tap(battleshipTool("shuffle"))
	me.open(p.path)
	me.tap(battleshipTool("undo"))
	me.read("#announcer", "отменено")
	if undone := battleshipDraft(me); !slices.Equal(undone, shuffled) {
		t.Fatalf("undoing a shuffle after a reload gave %v, want %v", undone, shuffled)
	}
	p.move(1, battleshipTool("confirm"))
	placed := eval[[]string](me, `[...document.querySelectorAll('#sea-1 [aria-label$="корабль"]')].map((square) => square.id.slice(6))`)
	if !slices.Equal(placed, shuffled) {
		t.Fatalf("the server has %v, want %v", placed, shuffled)
	}
}

func TestBattleshipReadsPastedFleets(t *testing.T) {
	t.Parallel()
	me := startMatch(t, "battleship", "").seats[0]
	paste := func(text string) {
		t.Helper()
		eval[bool](me, `(() => {
			document.querySelector("#fleet-paste").close();
			document.querySelector('[data-tool="shuffle"]').click();
			const clipboardData = new DataTransfer();
			clipboardData.setData("text/plain", %s);
			return document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
		})()`, text)
	}
	numbered := "   A B C D E F G H I J\n"
	for i, row := range strings.Fields(battleshipRows) {
		numbered += fmt.Sprintf("%2d %s\n", i+1, strings.Join(strings.Split(row, ""), " "))
	}
	for name, text := range map[string]string{
		"Windows":     "\ufeff\r\n" + strings.ReplaceAll(battleshipRows, "\n", " \r\n\r\n"),
		"move":        "place " + strings.ReplaceAll(battleshipRows, "\n", "/"),
		"one line":    strings.ReplaceAll(battleshipRows, "\n", " "),
		"spreadsheet": strings.NewReplacer("0", "0\t", "1", "1\t").Replace(battleshipRows),
		"arrays":      "[[" + strings.NewReplacer("0", "0, ", "1", "1, ", "\n", "],\n[").Replace(battleshipRows) + "]]",
		"numbered":    numbered,
	} {
		paste(text)
		await[bool](me, `document.querySelector("#fleet-text").value === ""`)
		if got := battleshipDraft(me); !slices.Equal(got, battleshipSquares) {
			t.Errorf("%s: the ships are on %v", name, got)
		}
	}
	for fault, text := range map[string]string{
		"10 rows, not 9":                   battleshipRows[11:],
		"Row 3 must":                       strings.Replace(battleshipRows, "1110110110", "1110120110", 1),
		"a1 is bent":                       strings.Replace(battleshipRows, "\n0", "\n1", 1),
		"length 3: there must be 2, not 3": "0" + battleshipRows[1:],
	} {
		paste(text)
		me.read("dialog[open] .fault", fault)
	}
	me.inspect("battleship-paste")
}
