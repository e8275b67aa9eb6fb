package web

import (
	"github.com/a-h/templ"

	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/pages/guest"
)

// GuestPage shows a guest's results, and their record against the reader.
func GuestPage(v Visit, record GuestRecord) templ.Component { return guest.Page(v, record) }

// KeepsakePage shows the reader's [Keepsake], to be saved.
func KeepsakePage(v Visit, evening Evening) templ.Component { return guest.KeepsakePage(v, evening) }

// Keepsake is a picture of a guest's evening, as an SVG file.
func Keepsake(lang *i18n.Lang, evening Evening) templ.Component { return guest.Keepsake(lang, evening) }
