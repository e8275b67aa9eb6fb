package identity

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

// CheckName refuses a name that could be taken for a bot's, in any language, with or without a number after.
func CheckName(name string) error {
	unnumbered := strings.TrimRightFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if slices.Contains(botNames(), skeleton(name)) || slices.Contains(botNames(), skeleton(unnumbered)) {
		return rules.Refuse("name-of-bot").Pointing("name")
	}
	return nil
}

var botNames = sync.OnceValue(func() (skeletons []string) {
	for _, lang := range i18n.Languages() {
		for _, level := range []rules.Level{rules.Easy, rules.Medium, rules.Hard} {
			skeletons = append(skeletons, skeleton(lang.T("room.bot."+string(level))), skeleton(lang.T("room.bot-name."+string(level))))
		}
	}
	return skeletons
})

// lookAlikes lists, after each letter, the characters that resemble it in either case.
var lookAlikes = strings.Fields(`
	aаαɑᴀ4@ bбвьβʙ6 cсϲᴄ dԁᴅ eеεᴇ3 hнһηʜ iіιıɪlӏʟ1| kкκᴋ mмμᴍ nνɴ
	oоοᴏ0 pрρ rʀ sѕꜱ5$ tтτᴛ7 uᴜ yуυʏ`)

// skeleton is the same for texts that differ only in case, accents, spacing, punctuation, symbols and
// look-alike characters.
func skeleton(text string) string {
	return strings.Map(func(r rune) rune {
		for _, alike := range lookAlikes {
			if strings.ContainsRune(alike, r) {
				return rune(alike[0])
			}
		}
		if unicode.IsLetter(r) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) {
			return r
		}
		return -1
	}, strings.ReplaceAll(strings.ToLower(norm.NFKD.String(text)), "rn", "m"))
}

// replaceName is for a guest who took a bot's name under a release that allowed it. After a failure, their
// next request tries again.
func (s *Service) replaceName(r *http.Request, c *Client) {
	if name, err := s.hub.Rename(r.Context(), c.Guest.ID, web.FriendlyName(site.Language(r))); err == nil {
		c.Guest.Name = name
	}
}
