package draughts

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/draughts/pdn"
	"github.com/parlour/parlour/web/i18n"
	"github.com/parlour/parlour/web/internal/boards"
	"github.com/parlour/parlour/web/internal/movetree"
)

const pdnPath = "/pdn"

var pdnTool = &boards.Tool{
	Path:    pdnPath,
	Limit:   1 << 20,
	Example: "[White \"Ana\"]\n[Black \"Boris\"]\n\n1. c3-d4 f6-e5 2. d4:f6 g7:e5 *",
	Fields:  pdnFields,
	Read: func(lang *i18n.Lang, text []byte, chosen url.Values) (templ.Component, error) {
		page, _ := strconv.Atoi(chosen.Get("page"))
		list := &gameList{Lang: lang, wanted: max(page, 1)}
		if err := pdn.Each(bytes.NewReader(text), chosen.Get("variant"), list.add); err != nil {
			return nil, err
		}
		return list.draw(), nil
	},
}

// pdnVariants returns the choices of the form. The first, "", leaves it to the file.
func pdnVariants() []string {
	options := draughts.Game.Options()
	variant := slices.IndexFunc(options, func(option rules.Option) bool { return option.Name == "variant" })
	return append([]string{""}, options[variant].Choices...)
}

func pdnVariantName(lang *i18n.Lang, variant string) string {
	if variant == "" {
		return lang.T("draughts.tool.any-variant")
	}
	return lang.T("draughts.option.variant." + variant)
}

// listedGame is a game of a file as the list shows it.
type listedGame struct {
	*i18n.Lang
	pdn.Entry
	number int
}

func (g listedGame) id() string { return "game-" + strconv.Itoa(g.number) }

func (g listedGame) colour(seat int) string {
	return draughts.LayoutOf(g.Options["variant"]).Colours[seat]
}

// names stands a colour in for a name that the file lacks, and keeps a name short enough for an address.
func (g listedGame) names() (names [2]string) {
	for seat, name := range g.Players {
		names[seat] = cmp.Or(fmt.Sprintf("%.80s", name), g.T("draughts.tool.player."+g.colour(seat)))
	}
	return names
}

func (g listedGame) won(seat int) bool {
	return g.Outcome != nil && int(g.Outcome.Winner) == seat
}

var scoreSigns = strings.NewReplacer("1/2", "½", "-", "–")

func (g listedGame) score() string { return fmt.Sprintf("%.9s", scoreSigns.Replace(g.Result)) }

func (g listedGame) occasion() string {
	return joinKnown(g.Event, g.Site, strings.TrimRight(g.Date, "?."))
}

func (g listedGame) summary() string {
	if g.Options == nil {
		return ""
	}
	variant := pdnVariantName(g.Lang, g.Options["variant"])
	if g.Inferred && len(g.Moves) > 0 {
		variant = g.T("draughts.tool.inferred", "variant", variant)
	}
	return joinKnown(variant, g.T("draughts.tool.moves", "n", (len(g.Moves)+1)/2))
}

func joinKnown(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Compact(parts), func(part string) bool { return part == "" }), " · ")
}

// link is the way to the analysis board for one of a game's legs.
type link struct {
	path string
	// bare says that the comments and variations did not fit in the address.
	bare bool
}

// links gives the file's result only to the game's true end.
func (g listedGame) links() (links []link) {
	for i, tree := range g.Trees() {
		address := movetree.Address{Game: draughts.Game, Options: g.Legs[i].Options, Names: g.names(), Root: tree}
		address.Tags = []string{g.Event, g.Site, g.Date, g.Round}
		if i == len(g.Legs)-1 && g.Fault == nil {
			address.Result = g.Outcome
		}
		path, err := address.Path()
		if err != nil {
			address.Root = mainLine(tree)
			path, _ = address.Path() // the reader takes fewer moves than an address holds
		}
		links = append(links, link{"." + path, err != nil})
	}
	return links
}

func mainLine(node *rules.Node) *rules.Node {
	var moves []rules.Move
	for ; len(node.Next) > 0; node = node.Next[0] {
		moves = append(moves, rules.Move{By: node.Next[0].By, Text: node.Next[0].Move})
	}
	return movetree.Line(moves, nil)
}

func (g listedGame) at(place pdn.Place) string {
	if place.Move == "" {
		return g.T("draughts.tool.at-line", "line", place.Line)
	}
	return g.T("draughts.tool.at-move", "number", place.Number, "move", place.Move, "line", place.Line)
}
