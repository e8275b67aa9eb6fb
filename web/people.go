package web

import (
	"time"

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

// OfferDevicePage shows a guest the link, with a code that lasts for life, that signs another device in as them.
func OfferDevicePage(v Visit, code string, life time.Duration) (templ.Component, error) {
	return guest.OfferDevicePage(v, code, life)
}

// JoinDevicePage is where that link leads. It asks whether the device is to become the guest with a name.
func JoinDevicePage(v Visit, name, code string) templ.Component {
	return guest.JoinDevicePage(v, name, code)
}
