// Package bigscreen serves what the whole room looks at: the TV page and the poster. They make no
// guest and need none, so they work while entry is locked and after an erase.
package bigscreen

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/server/internal/presence"
	"github.com/parlour/parlour/server/internal/proxy"
	"github.com/parlour/parlour/server/internal/render"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/server/internal/socket/feed"
	"github.com/parlour/parlour/web"
)

// listLength is how many leaders the TV is given. It counts those that do not fit.
const listLength = party.MaxPlayers

// namedOpenRooms is how many waiting rooms fit in its footer.
const namedOpenRooms = 3

// Handlers serves the TV page and the poster.
type Handlers struct {
	Hub      *rooms.Hub
	Party    *party.Party
	Site     *site.Site
	Presence *presence.Tracker
	Feeds    *feed.Service
	Errors   httpx.Errors

	director director
	selector selector
	pinned   pinnedTable
	quizzes  quizSelector
}

// TV is the page for a big screen.
func (h *Handlers) TV(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	tv, err := h.readTV(r.Context())
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, web.TVPage(h.Site.Visit(r, rooms.Guest{}), tv))
}

// TVSocket keeps the TV page current.
func (h *Handlers) TVSocket(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
	return h.openScreen(w, r, from, "tv", h.readTV)
}

// openScreen opens a socket whose readers share their drawings with the others of the same name.
func (h *Handlers) openScreen(w http.ResponseWriter, r *http.Request, from *identity.Client, name string, read func(context.Context) (web.TV, error)) error {
	key := name + " " + site.Language(r).Code + " " + proxy.Scheme(r) + " " + r.Host
	return h.Feeds.Screen(w, r, from, render.Panel{Key: key, Draw: func(ctx context.Context) (*web.Frame, error) {
		tv, err := read(ctx)
		if err != nil {
			return nil, err
		}
		// The visit is made afresh, since the host may change the address or the pictures.
		return web.TVFrame(h.Site.Visit(r, rooms.Guest{}), tv)
	}})
}

func (h *Handlers) readTV(ctx context.Context) (tv web.TV, err error) {
	// All screens share the selectors, so one that disconnects must not make a room seem gone.
	ctx = context.WithoutCancel(ctx)
	house := h.Hub.House()
	pinnedScene, pinnedRoom := web.Scene(house.Pinned), ""
	if !slices.Contains(web.PinnableScenes(), pinnedScene) {
		pinnedScene = ""
		if code, found := h.pinned.find(ctx, h.Hub, house.Pinned); found {
			pinnedScene, pinnedRoom = web.MatchScene, code
		}
	}
	tournaments := h.Party.List()
	running := slices.ContainsFunc(tournaments, func(t party.Summary) bool { return t.Phase == party.Running })
	view, found := h.quizzes.selectQuiz(h.Hub.Quizzes().Open(""), h.quizLooker(ctx))
	if found && pinnedScene == "" && (!running || isPlayed(view.Summary)) {
		return quizTV(view, house.Removed), nil
	}
	tv.Matches, tv.Open, tv.Paused = h.matches(ctx, pinnedRoom, house.Removed), h.Hub.Lobby(ctx, rooms.Waiting, namedOpenRooms), house.Paused
	if id := featuredTournament(tournaments, house.EveningBegan()); id != "" {
		// If it has just been erased, the leaderboard is shown in its place.
		tv.Tournament, _ = h.Party.Current(ctx, id)
	}
	leaderboard, err := h.Party.Leaderboard(ctx, listLength+len(house.Removed))
	tv.Leaders, tv.Spectators = leaderboard.Overall, leaderboard.Spectators
	leaveOut(&tv, house.Removed)
	tv.Scene = cmp.Or(pinnedScene, h.director.direct(tv))
	// Only the gathering shows who is here. It also stands in for a scene that has nothing to show.
	if tv.Scene == web.GatheringScene || len(tv.Matches) == 0 && !running {
		tv.Here = h.director.inOrderOfArrival(h.Presence.List(ctx, presence.MaxListed))
	}
	return tv, err
}

// matches returns those to show, with the pinned one first if there is one.
func (h *Handlers) matches(ctx context.Context, pinned string, removed []string) []rooms.View {
	look := func(code string) (view rooms.View, found bool) {
		snapshot, err := h.Hub.Look(ctx, code)
		if err != nil || slices.ContainsFunc(removed, func(guest string) bool { return snapshot.SeatOf(guest).IsPlayer() }) {
			return view, false
		}
		err = rooms.Contain(func() error { view = snapshot.CommentedView(rules.Spectator); return nil })
		view.Queue = without(view.Queue, func(p rooms.Player) bool { return slices.Contains(removed, p.ID) })
		return view, err == nil && view.Phase != rooms.Closed
	}
	var playing []string
	for _, table := range h.Hub.Lobby(ctx, rooms.Playing, party.MaxPlayers/2) {
		playing = append(playing, table.Code)
	}
	views := h.selector.selectMatches(playing, look)
	if view, found := look(pinned); found {
		return append([]rooms.View{view}, without(views, func(other rooms.View) bool { return other.Code == pinned })...)
	}
	return views
}

// leaveOut takes guests off every list that the TV draws. The others keep their ranks.
func leaveOut(tv *web.TV, guests []string) {
	out := func(player party.Player) bool { return slices.Contains(guests, player.ID) }
	t := &tv.Tournament
	t.Standings = without(t.Standings, func(line party.Standing) bool { return out(line.Player) })
	t.Podium = without(t.Podium, func(line party.Standing) bool { return out(line.Player) })
	t.Next = without(t.Next, func(table party.Table) bool { return slices.ContainsFunc(table.Players[:], out) })
	t.Rounds = slices.Clone(t.Rounds)
	for i, round := range t.Rounds {
		t.Rounds[i].Tables = without(round.Tables, func(table party.Table) bool { return slices.ContainsFunc(table.Players[:], out) })
	}
	tv.Leaders = without(tv.Leaders, func(line party.Leader) bool { return out(line.Player) })
	tv.Spectators = without(tv.Spectators, func(line party.Leader) bool { return out(line.Player) })
}

func without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

// featuredTournament passes over one that finished on an earlier evening.
func featuredTournament(newestFirst []party.Summary, eveningBegan time.Time) (id string) {
	newestFirst = without(newestFirst, func(t party.Summary) bool { return t.Phase == party.Finished && t.Ended.Before(eveningBegan) })
	for _, phase := range []party.Phase{party.Running, party.Entering, party.Finished} {
		if i := slices.IndexFunc(newestFirst, func(t party.Summary) bool { return t.Phase == phase }); i >= 0 {
			return newestFirst[i].ID
		}
	}
	return ""
}

// Poster is the page to print. It takes a Wi-Fi password only in a form's body, and does not keep it.
func (h *Handlers) Poster(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	v := h.Site.Visit(r, rooms.Guest{})
	wifi, err := web.ReadWiFi(r.PostForm)
	status, message := h.Errors.ForForm(v.Lang, "", err)
	return httpx.Page(w, r, status, web.PosterPage(v, wifi, message))
}

// QR is the QR code of the site's address.
func (h *Handlers) QR(w http.ResponseWriter, r *http.Request, _ *identity.Client) error {
	link := h.Site.Origin(r)
	if h.Site.SubPath() != "" {
		link += "/" // a proxy may know the sub-path only with its slash
	}
	return httpx.QR(w, link)
}
