package server

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

// arrivalTime is how long the players of a new room count as busy without having opened it.
const arrivalTime = 30 * time.Second

func (s *server) classPage(w http.ResponseWriter, r *http.Request, v visit) error {
	game, err := s.gameInPath(r)
	if err != nil {
		return err
	}
	writePage(w, r, http.StatusOK, web.ClassPage(v.Visit, game, s.hub.House().Secrets[game.Name()]))
	return nil
}

// pairEveryone seats all who are here and free, at random, and the odd one with a bot.
func (s *server) pairEveryone(r *http.Request) error {
	game, err := s.hub.Games().Find(r.PathValue("game"))
	if err != nil {
		return err
	}
	settings, secrets, err := web.ReadClassWish(languageOf(r), game, r.PostForm, s.hub.House().Secrets[game.Name()])
	if err != nil {
		return err
	}
	s.console.pairing.Lock()
	defer s.console.pairing.Unlock()
	ctx := context.WithoutCancel(r.Context())
	players := s.freeGuests(ctx)
	if len(players) == 0 {
		return rules.Refuse("nobody-free")
	}
	shuffle(players)
	shuffle(secrets)
	if len(players)%2 == 1 {
		players = append(players, rooms.BotGuest(game.Levels()[0]))
	}
	for i := 0; i < len(players); i += 2 {
		table := rooms.Arrangement{Players: [2]string(players[i:]), Settings: settings}
		if n := len(secrets); n > 0 {
			table.Secrets = [2]string{secrets[i%n], secrets[(i+1)%n]}
		}
		if err := s.seat(ctx, table); err != nil {
			return err
		}
	}
	return nil
}

func shuffle(list []string) {
	rand.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func (s *server) freeGuests(ctx context.Context) (free []string) {
	var arriving []string
	for _, table := range s.hub.OpenTables(ctx) {
		if table.Phase == rooms.Playing && time.Since(table.Created) < arrivalTime {
			arriving = append(arriving, table.Players[:]...)
		}
	}
	for _, visitor := range s.here(ctx, mostGuests) {
		if !visitor.Busy && !slices.Contains(arriving, visitor.ID) {
			free = append(free, visitor.ID)
		}
	}
	return free
}

// seat finds a code for a table, opens it, and calls its players there.
func (s *server) seat(ctx context.Context, table rooms.Arrangement) error {
	const codeTries = 8
	err := rooms.ErrConflict
	for try := 0; try < codeTries && errors.Is(err, rooms.ErrConflict); try++ {
		table.Code = rooms.NewCode()
		err = s.hub.Arrange(ctx, table)
	}
	for _, guest := range table.Players {
		if err == nil && !rooms.IsBot(guest) {
			s.summon(guest, table.Code)
		}
	}
	return err
}
