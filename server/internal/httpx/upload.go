package httpx

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/tty"
)

// MaxUploadBody returns the largest body of a tool's form, which may hold both a file and a pasted text.
func MaxUploadBody(limit int) int64 { return int64(2*limit + MaxBody) }

// ReadUpload returns the form's file, or else its pasted text, and adds its fields to form. It reads
// into memory, so that no upload reaches the disk.
func ReadUpload(r *http.Request, limit int, form url.Values) (text []byte, err error) {
	const mostParts = 2048 // a word list's preview has a field for each word
	tooLarge := rules.Refuse(RefusalTooLarge, "limit", limit)
	if r.ContentLength > MaxUploadBody(limit) {
		return nil, tooLarge
	}
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, rules.Refuse("bad-upload")
	}
	for range mostParts {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			if text == nil {
				return []byte(form.Get("text")), nil
			}
			form.Del("text") // or it would stand beside the findings of another text
			return text, nil
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(io.LimitReader(part, int64(limit)+1))
		}
		switch {
		case err != nil:
			return nil, rules.Refuse("bad-upload")
		case len(content) > limit:
			return nil, tooLarge
		case part.FileName() != "":
			text = content
			form.Set("file", tty.Plain.Line(part.FileName()).Render(false))
		default:
			form.Set(part.FormName(), strings.ToValidUTF8(string(content), "\ufffd"))
		}
	}
	return nil, rules.Refuse("bad-upload")
}
