package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

func TestRoomsComeAndGoWithoutMovingTheLobbysButtons(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	server := startParlour(t)
	reader, first := newPerson(t, server.address, phone, "ru"), newPerson(t, server.address, desktop, "en")
	place := func(selector string) point {
		return await[point](reader, `(({offsetLeft: X, offsetTop: Y}) => ({X, Y}))(document.querySelector(%s))`, selector)
	}
	reader.open("/")
	reader.introduce("")
	games := place(".games")
	await[bool](reader, `document.querySelector(".games a").getBoundingClientRect().bottom < innerHeight`)

	older := "#open-" + first.createRoom("tictactoe", "listed=yes")[len("/r/"):]
	olderPlace := place(older)
	newer := "#open-" + first.newTab().createRoom("draughts", "listed=yes")[len("/r/"):]
	newerPlace := place(newer)
	if place(older) != olderPlace {
		t.Error("a new room moved an older one")
	}

	// The gap closes later, so the place is noted as the room goes.
	eval[bool](reader, `!new MutationObserver(() => {
		window.left ??= document.querySelector("#open-rooms li").offsetLeft
	}).observe(document.querySelector("#open-rooms ul"), {childList: true})`)
	first.tap(`[data-command="cancel"]`)
	reader.seeNo(older)
	if left := eval[float64](reader, "window.left"); left != newerPlace.X {
		t.Errorf("a room that closed moved the next from %v to %v", newerPlace.X, left)
	}
	if now := place(".games"); now != games {
		t.Errorf("the games moved from %v to %v", games, now)
	}
}

func TestAMatchsTimeIsTheReaders(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	p := newPerson(t, startParlour(t).address, phone, "en")
	call(p, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Kathmandu"})
	p.createRoom("dice", "mode=solo")
	p.tap("#resign")
	p.see("#resign[data-ui-armed]")
	p.tap("#resign")
	p.see(`[data-phase="finished"]`)
	p.open("/me")
	await[bool](p, `(({dateTime, textContent}) => textContent.includes(
		new Date(dateTime).toLocaleTimeString("en", {timeZone: "Asia/Kathmandu", hour: "numeric", minute: "2-digit"})
	))(document.querySelector("time"))`)
}
