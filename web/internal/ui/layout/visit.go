// Package layout is what surrounds every page: the document, its header, the settings dialog and the
// banner for calls. A page takes a [Visit], wraps itself in [Page], and links through [Link].
package layout

import (
	"slices"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/words"
)

// Visit is one reader's request for a page.
type Visit struct {
	*i18n.Lang
	// ID and Guest are the reader's id and name.
	ID, Guest string
	// Face is the reader's, and Introduced says that they have chosen it.
	Face       int
	Introduced bool
	// Rival is whom the reader is about to challenge, if anyone.
	Rival rooms.Guest
	// Call is what the page shows until its socket says more, and in a browser without scripts.
	Call Call
	// Hosting marks the host's pages, which keep their reader off the list of who is here.
	Hosting bool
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
	// SubPath is where a proxy has put the site, such as "/games", or "" at the root. No other path
	// includes it.
	SubPath string
}

// isAsked reports whether a page asks its reader for a name. The pages where guests arrive do, until they answer.
func isAsked(v Visit, script string) bool {
	arrivesHere := slices.Contains([]string{"room", "quiz", "lobby", "tournament"}, script)
	return arrivesHere && v.Face != 0 && !v.Introduced && !v.NameFixed && words.IsFriendlyName(v.Guest)
}

// Link makes a path of the site relative to the page's <base>, so that one rendering is right under
// any sub-path. Even a link to a part of the same page must name that page.
func Link(path string) string { return "." + path }
