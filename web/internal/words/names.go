// Package words writes names, times and points the same way on every screen. It returns plain text.
package words

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

// PlayerName returns a guest's name, or a bot's in the reader's language. It is "" for a free seat.
func PlayerName(lang *i18n.Lang, player rooms.Player) string {
	if player.Bot != "" {
		return lang.T("room.bot-name." + string(player.Bot))
	}
	return player.Name
}

// BotLevel names a bot by its level alone, such as "Easy bot".
func BotLevel(lang *i18n.Lang, level rules.Level) string { return lang.T("room.bot." + string(level)) }

// PlainNames is [PlayerNames] for files and terminals, which have only the name to tell a bot's level by.
func PlainNames(lang *i18n.Lang, players []rooms.Player) (names [2]string) {
	for seat, player := range players {
		if names[seat] = player.Name; player.Bot != "" {
			names[seat] = BotLevel(lang, player.Bot)
		}
	}
	return names
}

// PlayerNames returns the players' names by seat.
func PlayerNames(lang *i18n.Lang, players []rooms.Player) (names [2]string) {
	for seat, player := range players {
		names[seat] = PlayerName(lang, player)
	}
	return names
}

// SeatedNames returns the players' names, without the free seats.
func SeatedNames(lang *i18n.Lang, players []rooms.Player) []string {
	names := PlayerNames(lang, players)
	return slices.DeleteFunc(names[:], func(name string) bool { return name == "" })
}

// EntrantName is [PlayerName] for a player in a tournament.
func EntrantName(lang *i18n.Lang, player party.Player) string {
	return PlayerName(lang, player.InRoom())
}

// Initial returns a name's first character in upper case.
func Initial(name string) string {
	first, _, _, _ := uniseg.FirstGraphemeClusterInString(name, -1)
	return strings.ToUpper(first)
}

// Capitalised puts the first character of a text in upper case.
func Capitalised(text string) string {
	first, rest, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return strings.ToUpper(first) + rest
}

// Sentences joins those that are not empty.
func Sentences(first, second string) string {
	if second == "" {
		return first
	}
	return strings.TrimSpace(first + " " + second)
}
