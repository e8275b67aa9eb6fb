package house

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlour/parlour/rooms/internal/journal"
	"github.com/parlour/parlour/rooms/internal/task"
	"github.com/parlour/parlour/rooms/internal/usertext"
	"github.com/parlour/parlour/rules"
)

const (
	maxLists    = 100
	maxListName = 60
)

// List is a named list of one game's secrets. It is dealt from once it is copied to [House.Secrets].
type List struct {
	// ID is chosen by whoever first saves the list.
	ID, Game, Name string
	// Option is the value that the list was read with, of the option that decides what can be played.
	Option string
	Moves  []string
}

type storedList struct {
	Game   string `json:"game"`
	Name   string `json:"name"`
	Option string `json:"option"`
	// Moves has one on each line.
	Moves string `json:"moves"`
}

// Lists keeps the host's lists apart from the House, each of whose entries would repeat them all.
type Lists struct{ *journal.Map[storedList] }

// NewLists returns lists that are empty until they are loaded.
func NewLists(store journal.Store, tasks *task.Group) Lists {
	return Lists{journal.NewMap[storedList](store, "_lists", tasks, func(string) {})}
}

// Of returns a game's lists, by name.
func (l Lists) Of(game string) (lists []List) {
	for id, stored := range l.All() {
		if stored.Game == game {
			lists = append(lists, List{id, game, stored.Name, stored.Option, strings.Split(stored.Moves, "\n")})
		}
	}
	slices.SortFunc(lists, func(a, b List) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return lists
}

// Save adds a list or replaces the one with its id. A list without moves is deleted.
func (l Lists) Save(ctx context.Context, list List) error {
	if len(list.Moves) == 0 {
		return l.Set(ctx, list.ID, storedList{})
	}
	name, err := usertext.Clean(list.Name, maxListName)
	switch {
	case strings.TrimSpace(list.Name) == "":
		return rules.Refuse("list-unnamed")
	case err != nil:
		return err
	case l.Get(list.ID) == storedList{} && len(l.All()) >= maxLists:
		return rules.Refuse("too-many-lists", "max", maxLists)
	case slices.ContainsFunc(l.Of(list.Game), func(other List) bool { return other.ID != list.ID && strings.EqualFold(other.Name, name) }):
		return rules.Refuse("list-name-taken")
	}
	return l.Set(ctx, list.ID, storedList{list.Game, name, list.Option, strings.Join(list.Moves, "\n")})
}
