package console

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/quiz"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/httpx"
	"github.com/parlour/parlour/server/internal/identity"
	"github.com/parlour/parlour/web"
)

// unnamedList is the id of the list in use, while that is none of the saved ones.
const unnamedList = "in-use"

// ListHandler serves the lists of a game that takes them.
type ListHandler func(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error

// ForLists returns the handler that finds the lists of the path's {game}.
func (h *Handlers) ForLists(serve ListHandler) httpx.Handler {
	return func(w http.ResponseWriter, r *http.Request, from *identity.Client) error {
		of, ok := web.SecretListOf(r.PathValue("game"))
		if !ok {
			return rules.Refuse("no-route")
		}
		return serve(w, r, h.Site.Visit(r, from.Guest), of)
	}
}

// Lists is the page for a game's lists of secrets, such as a teacher's words.
func (h *Handlers) Lists(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	return httpx.Page(w, r, http.StatusOK, of.Overview(v, url.Values{}, h.lists(of), h.Hub.House().Secrets[of.Game], nil, ""))
}

// lists returns the saved ones, after the one in use if that has no name.
func (h *Handlers) lists(of web.SecretList) []rooms.List {
	house, saved := h.Hub.House(), h.Hub.Lists(of.Game)
	inUse := house.Secrets[of.Game]
	if len(inUse) == 0 || hasList(saved, inUse) {
		return saved
	}
	return append([]rooms.List{{ID: unnamedList, Game: of.Game, Option: house.SecretsOption[of.Game], Moves: inUse}}, saved...)
}

func hasList(lists []rooms.List, moves []string) bool {
	return slices.ContainsFunc(lists, func(list rooms.List) bool { return slices.Equal(list.Moves, moves) })
}

func (h *Handlers) findList(of web.SecretList, id string) (rooms.List, error) {
	lists := h.lists(of)
	if i := slices.IndexFunc(lists, func(list rooms.List) bool { return list.ID == id }); i >= 0 {
		return lists[i], nil
	}
	return rooms.List{}, rules.Refuse("no-list")
}

// UploadList puts a plain list to use at once. One whose reading is doubtful is only shown.
func (h *Handlers) UploadList(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	form := url.Values{}
	var read web.ListedSecrets
	text, err := httpx.ReadUpload(r, of.Limit, form)
	if err == nil {
		read, err = of.Read(v.Lang, text, form)
	}
	if err == nil {
		err = h.use(r.Context(), rooms.List{Game: of.Game, Option: form.Get(of.Option()), Moves: read.Moves()})
	}
	status, message := h.Errors.ForForm(v.Lang, of.Game, err)
	if rules.CodeOf(err) == web.RefusalListDoubtful {
		return httpx.Page(w, r, status, of.Draft(v.Lang, text, form).Page(v, message))
	}
	return httpx.Page(w, r, status, of.Overview(v, form, h.lists(of), h.Hub.House().Secrets[of.Game], read, message))
}

// PreviewLimit returns the largest text in a preview's form, which has it in UTF-8 and a field for each word.
func PreviewLimit(of web.SecretList) int { return 4 * of.Limit }

// PreviewList shows how a list is read, and saves it once the host accepts that.
func (h *Handlers) PreviewList(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	form := url.Values{}
	text, err := httpx.ReadUpload(r, PreviewLimit(of), form)
	if rules.CodeOf(err) == httpx.RefusalTooLarge {
		return rules.Refuse(httpx.RefusalTooLarge, "limit", of.Limit)
	} else if err != nil {
		return err
	}
	draft := of.Draft(v.Lang, text, form)
	list, accepted, err := draft.Accepted()
	if accepted {
		if err = h.save(context.WithoutCancel(r.Context()), of, list); err == nil {
			return httpx.Redirect(w, r, of.Path())
		}
	}
	status, message := h.Errors.ForForm(v.Lang, of.Game, err)
	return httpx.Page(w, r, status, draft.Page(v, message))
}

// save puts a list to use if none is, or if it was in use before it was changed.
func (h *Handlers) save(ctx context.Context, of web.SecretList, list rooms.List) error {
	before, _ := h.findList(of, list.ID)
	if err := h.Hub.SaveList(ctx, list); err != nil {
		return err
	}
	inUse := h.Hub.House().Secrets[of.Game]
	if len(inUse) == 0 && len(before.Moves) == 0 || slices.Equal(before.Moves, inUse) && !hasList(h.Hub.Lists(of.Game), inUse) {
		return h.use(ctx, list)
	}
	return nil
}

// EditList opens {list} as a preview.
func (h *Handlers) EditList(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	list, err := h.findList(of, r.PathValue("list"))
	if err != nil {
		return err
	}
	return httpx.Page(w, r, http.StatusOK, of.Reopen(v.Lang, list).Page(v, ""))
}

// UseList deals from {list} from now on, and leads to a quiz with "then=quiz", or else to pairing everyone.
func (h *Handlers) UseList(w http.ResponseWriter, r *http.Request, v web.Visit, of web.SecretList) error {
	list, err := h.findList(of, r.PathValue("list"))
	if err == nil && !slices.Equal(list.Moves, h.Hub.House().Secrets[of.Game]) {
		err = h.putAside(r.Context(), v, of)
	}
	if err == nil {
		err = h.use(r.Context(), list)
	}
	switch {
	case err != nil:
		return err
	case r.PostForm.Get("then") == "quiz":
		return httpx.Redirect(w, r, of.QuizPath(list))
	default:
		return httpx.Redirect(w, r, "/host/pair/"+of.Game)
	}
}

// putAside makes way for another list: it refuses while a quiz still draws on this one, and names it if need be.
func (h *Handlers) putAside(ctx context.Context, v web.Visit, of web.SecretList) error {
	for _, running := range h.runningQuizzes(ctx) {
		if slices.ContainsFunc(running.Programme[running.Round:], func(round quiz.Round) bool { return round.List && round.Game == of.Game }) {
			return rules.Refuse("list-in-quiz", "code", running.Code)
		}
	}
	if unnamed, notFound := h.findList(of, unnamedList); notFound == nil {
		unnamed.ID, unnamed.Name = rand.Text(), v.T("lists.unnamed")+" "+time.Now().Format(time.DateTime)
		return h.Hub.SaveList(ctx, unnamed)
	}
	return nil
}

// DeleteList removes {list}, and stops dealing from it. Deleting it again changes nothing.
func (h *Handlers) DeleteList(w http.ResponseWriter, r *http.Request, _ web.Visit, of web.SecretList) error {
	if list, notFound := h.findList(of, r.PathValue("list")); notFound == nil {
		if err := h.save(context.WithoutCancel(r.Context()), of, rooms.List{ID: list.ID, Game: of.Game}); err != nil {
			return err
		}
	}
	return httpx.Redirect(w, r, of.Path())
}

// ClearList stops dealing from any list. One that has no name is lost.
func (h *Handlers) ClearList(w http.ResponseWriter, r *http.Request, _ web.Visit, of web.SecretList) error {
	if err := h.use(r.Context(), rooms.List{Game: of.Game}); err != nil {
		return err
	}
	return httpx.Redirect(w, r, "/host")
}

func (h *Handlers) use(ctx context.Context, list rooms.List) error {
	// A word that has been dealt counts as such for as long as it stays on any list.
	known := slices.Clone(list.Moves)
	for _, saved := range h.Hub.Lists(list.Game) {
		known = append(known, saved.Moves...)
	}
	return h.Hub.ChangeHouse(ctx, func(house *rooms.House) {
		put(&house.Secrets, list.Game, list.Moves)
		put(&house.SecretsOption, list.Game, list.Option)
		put(&house.Dealt, list.Game, among(house.Dealt[list.Game], known))
		if len(list.Moves) == 0 {
			delete(house.Secrets, list.Game)
		}
	})
}
