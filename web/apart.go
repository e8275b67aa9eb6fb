package web

import (
	"context"
	"io"
	"regexp"
	"strings"

	"github.com/a-h/templ"
)

// naming matches the attributes that name an element or refer to one, up to the name. It cannot
// match a user's text, in which quotes are escaped.
var naming = regexp.MustCompile(` (?:id|for|name|href|aria-(?:labelledby|describedby|controls))="[^"]*"|="url\(#[^"]*"`)

// apart draws something that was written to be alone in a page, with a prefix on all its names.
func apart(prefix string, alone templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		var html strings.Builder
		if err := alone.Render(ctx, &html); err != nil {
			return err
		}
		_, err := io.WriteString(w, naming.ReplaceAllStringFunc(html.String(), func(attribute string) string {
			name, value, _ := strings.Cut(attribute, `="`)
			if name == " href" || name == "" {
				return strings.Replace(attribute, "#", "#"+prefix, 1)
			}
			return name + `="` + prefix + strings.ReplaceAll(value, " ", " "+prefix)
		}))
		return err
	})
}
