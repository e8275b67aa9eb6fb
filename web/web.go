// Package web turns views into HTML and terminal text, and reads its own forms. It has no sockets
// and no storage, and is never handed a secret that its reader may not see.
//
// It is exported only for Parlour's own server. It is not for outside use, and any release may
// change it.
package web

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
)

// Visit is one reader's request for a page.
type Visit struct {
	*i18n.Lang
	// ID and Guest are the reader's id and name.
	ID, Guest string
	// Rival is whom the reader is about to challenge, if anyone.
	Rival rooms.Guest
	// NameFixed says that the host does not let guests choose their names.
	NameFixed bool
	// Theme is "light", "dark", or "" to follow the device.
	Theme string
	// Gentle is as in [rooms.House].
	Gentle bool
	// Path is the page's own, to come back to after a change of settings.
	Path string
	// Origin is how a link for another device starts, such as "http://192.168.1.5:8080" or
	// "https://example.org/games".
	Origin string
	// SubPath is where a proxy has put the site, such as "/games", or "" at the root. No path in
	// this package includes it.
	SubPath string
}

// challenging carries the choice of a rival on to another page.
func (v Visit) challenging(path string) string {
	if v.Rival.ID == "" {
		return path
	}
	return path + "?to=" + v.Rival.ID
}
