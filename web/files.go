package web

import (
	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/qrcode"
	"github.com/parlour/parlour/web/internal/resultscsv"
	"github.com/parlour/parlour/web/internal/words"
)

// File is a match as a download.
type File struct {
	Extension, MediaType string
	Text                 []byte
}

// Export returns a match in its game's own format, or nil if the game has none.
func Export(lang *i18n.Lang, match rooms.Transcript) (*File, error) {
	export := games.Board(match.Settings.Game).Export
	if export == nil {
		return nil, nil
	}
	text, err := export.Write(match, words.PlainNames(lang, match.Players))
	return &File{export.Extension, export.MediaType, text}, err
}

// ResultsCSV writes results for a spreadsheet, with times in this machine's zone. names is by guest id.
func ResultsCSV(lang *i18n.Lang, results []rooms.Result, names map[string]string, separator rune) []byte {
	return resultscsv.Encode(lang, results, names, separator)
}

// QR draws a text as a QR code in an SVG file. It is dark on white in either theme, which is what
// cameras expect.
func QR(text string) ([]byte, error) { return qrcode.SVG(text) }
