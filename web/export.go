package web

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
)

// File is a match as a download.
type File struct {
	Extension, MediaType string
	Text                 []byte
}

// Export returns a match in its game's own format, or nil if the game has none.
func Export(lang *i18n.Lang, match rooms.Transcript) (*File, error) {
	export := designOf(match.Settings.Game).Export
	if export == nil {
		return nil, nil
	}
	text, err := export.Write(match, playerNames(lang, match.Players))
	return &File{export.Extension, export.MediaType, text}, err
}
