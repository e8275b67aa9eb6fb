package web

import (
	"encoding/base64"
	"fmt"

	"github.com/a-h/templ"
	"rsc.io/qr"
)

// QR draws a text as a QR code in an SVG file. It is dark on white in either theme, which is what
// cameras expect.
func QR(text string) ([]byte, error) {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return nil, err
	}
	const quietZone = 4
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%[1]d %[1]d %[2]d %[2]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M%[1]d %[1]dh%[2]dv%[2]dH%[1]dz"/><path fill="#171d1c" d="`, -quietZone, code.Size+2*quietZone)
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				svg = fmt.Appendf(svg, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return append(svg, `"/></svg>`...), nil
}

// qrSource puts a code in the page itself, so that its text is in no request.
func qrSource(text string) (templ.SafeURL, error) {
	svg, err := QR(text)
	return templ.SafeURL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)), err
}
