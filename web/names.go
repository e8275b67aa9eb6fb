package web

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/web/i18n"
)

// FriendlyName makes up a name for a new guest.
func FriendlyName(lang *i18n.Lang) string {
	pick := func(list string) string {
		words := strings.Fields(list)
		return words[rand.IntN(len(words))]
	}
	return pick(lang.T("page.name-adjectives")) + " " + pick(lang.T("page.name-animals"))
}

// IsFriendlyName reports whether [FriendlyName] makes such names, with or without a number after.
func IsFriendlyName(name string) bool {
	const longestNumber = 6
	words := strings.Fields(name)
	if len(words) == 3 && len(words[2]) <= longestNumber && strings.Trim(words[2], "0123456789") == "" {
		words = words[:2]
	}
	return len(words) == 2 && slices.ContainsFunc(i18n.Languages(), func(lang *i18n.Lang) bool {
		return slices.Contains(strings.Fields(lang.T("page.name-adjectives")), words[0]) &&
			slices.Contains(strings.Fields(lang.T("page.name-animals")), words[1])
	})
}

func playerNames(lang *i18n.Lang, players []rooms.Player) (names [2]string) {
	for seat, player := range players {
		names[seat] = playerName(lang, player)
	}
	return names
}

func playerName(lang *i18n.Lang, player rooms.Player) string {
	if player.Bot != "" {
		return lang.T("room.bot." + string(player.Bot))
	}
	return player.Name
}

func initial(name string) string {
	first, _, _, _ := uniseg.FirstGraphemeClusterInString(name, -1)
	return strings.ToUpper(first)
}

func entrantName(lang *i18n.Lang, player party.Player) string {
	return playerName(lang, rooms.Player{Name: player.Name, Bot: player.Bot})
}

func seatedNames(lang *i18n.Lang, players []rooms.Player) []string {
	names := playerNames(lang, players)
	return slices.DeleteFunc(names[:], func(name string) bool { return name == "" })
}

func botName(lang *i18n.Lang, game, id string) string {
	for _, level := range designOf(game).Game.Levels() {
		if rooms.BotGuest(level) == id {
			return playerName(lang, rooms.Player{Bot: level})
		}
	}
	return ""
}
