// Package web turns views into HTML. It has no sockets and no storage, and is never handed a
// secret that its reader may not see.
package web

import (
	"math/rand/v2"
	"strings"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/region"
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

// Frame is the live part of a page at one instant. It depends on the reader's seat and language
// alone, so one frame serves a whole audience.
type Frame struct{ live *region.Region }

func newFrame(live templ.Component) (*Frame, error) {
	drawn, err := region.Draw(live)
	if err != nil {
		return nil, err
	}
	return &Frame{drawn}, nil
}

// Since returns the elements that bring a page from an earlier frame to this one, in a form that
// only the page's script need understand. With no earlier frame that is everything, as plain HTML.
func (f *Frame) Since(earlier *Frame) []string {
	if earlier == nil {
		return f.live.Since(nil)
	}
	return f.live.Since(earlier.live)
}

// FriendlyName makes up a name for a new guest.
func FriendlyName(lang *i18n.Lang) string {
	pick := func(list string) string {
		words := strings.Fields(list)
		return words[rand.IntN(len(words))]
	}
	return pick(lang.T("page.name-adjectives")) + " " + pick(lang.T("page.name-animals"))
}

// link makes a path of the site relative to the page's <base>, so that one drawing is right under
// any sub-path. Even a link to a part of the same page must name that page.
func link(path string) string { return "." + path }

// RoomPath returns the path of a room's page.
func RoomPath(code string) string { return "/r/" + code }

func gamePath(game string) string { return "/games/" + game }

// challenging carries the choice of a rival on to another page.
func (v Visit) challenging(path string) string {
	if v.Rival.ID == "" {
		return path
	}
	return path + "?to=" + v.Rival.ID
}
