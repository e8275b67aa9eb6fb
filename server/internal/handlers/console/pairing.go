package console

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
)

// PairForm is the form for [Handlers.PairEveryone].
func (h *Handlers) PairForm(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	game, err := httpx.GameInPath(r, h.Hub.Games())
	if err != nil {
		return err
	}
	page := web.PairingPage(h.Site.Visit(r, from.Guest), game, h.withListOption(game, url.Values{}), h.Hub.House().Secrets[game.Name()], h.visitors(r.Context()))
	return httpx.Page(w, r, http.StatusOK, page)
}

// withListOption adds to a form, unless that has it, the option that the list in use was read with.
func (h *Handlers) withListOption(game *rules.Game, form url.Values) url.Values {
	of, ok := web.SecretListOf(game.Name())
	if value := h.Hub.House().SecretsOption[game.Name()]; ok && value != "" && !form.Has(of.Option()) {
		form.Set(of.Option(), value)
	}
	return form
}

// PairEveryone seats all who are here and free, at random, and the odd one with a bot.
func (h *Handlers) PairEveryone(r *http.Request) error {
	game, err := h.Hub.Games().Find(r.PathValue("game"))
	if err != nil {
		return err
	}
	settings, secrets, err := web.ReadClassWish(site.Language(r), game, h.withListOption(game, r.PostForm), h.Hub.House().Secrets[game.Name()])
	if err != nil {
		return err
	}
	h.pairing.Lock()
	defer h.pairing.Unlock()
	ctx := context.WithoutCancel(r.Context())
	players := h.freeGuests(ctx)
	if len(players) == 0 {
		return rules.Refuse("nobody-free")
	}
	shuffle(players)
	if len(players)%2 == 1 {
		players = append(players, rooms.BotGuest(game.Levels()[0]))
	}
	hand, err := h.dealSecrets(ctx, game.Name(), secrets, len(players))
	if err != nil {
		return err
	}
	for i := 0; i < len(players); i += 2 {
		arrangement := rooms.Arrangement{Players: [2]string(players[i:]), Secrets: [2]string(hand[i:]), Settings: settings}
		if err := h.arrange(ctx, arrangement); err != nil {
			return err
		}
	}
	return nil
}

// dealSecrets stores what it deals before any room opens, so that a crash cannot have it dealt again.
func (h *Handlers) dealSecrets(ctx context.Context, game string, usable []string, seats int) (hand []string, err error) {
	if len(usable) == 0 {
		return make([]string, seats), nil
	}
	err = h.Hub.ChangeHouse(ctx, func(house *rooms.House) {
		var dealt []string
		hand, dealt = deal(usable, house.Dealt[game], seats)
		put(&house.Dealt, game, dealt)
	})
	return hand, err
}

func (h *Handlers) freeGuests(ctx context.Context) (free []string) {
	for _, visitor := range h.visitors(ctx) {
		if !visitor.Busy {
			free = append(free, visitor.ID)
		}
	}
	return free
}

// arrange opens a room under a free code. Its players' pages find it by themselves.
func (h *Handlers) arrange(ctx context.Context, arrangement rooms.Arrangement) error {
	const codeTries = 8
	err := rooms.ErrConflict
	for try := 0; try < codeTries && errors.Is(err, rooms.ErrConflict); try++ {
		arrangement.Code = rooms.NewCode()
		err = h.Hub.Arrange(ctx, arrangement)
	}
	return err
}
