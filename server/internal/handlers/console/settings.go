package console

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/site"
	"github.com/parlour/parlour/web"
	"github.com/parlour/parlour/web/i18n"
)

// switchesOf returns the settings that are on or off, by their fields in the form.
func switchesOf(house *rooms.House) map[string]*bool {
	return map[string]*bool{
		"paused": &house.Paused, "locked": &house.Locked,
		"chat-off": &house.ChatOff, "made-up-names": &house.MadeUpNames, "gentle": &house.Gentle,
	}
}

func yesOrNo(r *http.Request, field string) (bool, error) {
	value := r.PostForm.Get(field)
	if value != "yes" && value != "no" {
		return false, rules.Refuse("not-yes-or-no", "field", field)
	}
	return value == "yes", nil
}

// ChangeHouse changes the settings that the form names, and leaves the others.
func (h *Handlers) ChangeHouse(r *http.Request) (err error) {
	form, wanted := r.PostForm, rooms.House{Address: r.PostForm.Get("address")}
	for name, setting := range switchesOf(&wanted) {
		if *setting, err = yesOrNo(r, name); err != nil && form.Has(name) {
			return err
		}
	}
	if wanted.Address != "" && !slices.Contains(h.Site.Addresses.Origins(), wanted.Address) {
		return rules.Refuse("unknown-address")
	}
	if wanted.Pinned, err = h.pinInForm(r); err != nil {
		return err
	}
	return h.Hub.ChangeHouse(r.Context(), func(house *rooms.House) {
		if form.Has("pinned") {
			house.Pinned = wanted.Pinned
		}
		for name, setting := range switchesOf(house) {
			if form.Has(name) {
				*setting = form.Get(name) == "yes"
			}
		}
		if form.Has("address") {
			house.Address = wanted.Address
		}
		// The words stay while the switch is on, so that no name changes with the host's language.
		if !house.MadeUpNames {
			house.NameWords = nil
		} else if house.NameWords == nil {
			house.NameWords = nameWords(site.Language(r))
		}
	})
}

// pinInForm returns a scene, a listed room's code, or "". The big screen is open to all, so it shows no other room.
func (h *Handlers) pinInForm(r *http.Request) (string, error) {
	pinned := r.PostForm.Get("pinned")
	if pinned == "" || slices.Contains(web.PinnableScenes(), web.Scene(pinned)) {
		return pinned, nil
	}
	snapshot, err := h.Hub.Look(r.Context(), pinned)
	if err != nil {
		return "", err
	}
	if view := snapshot.View(rules.Spectator); view.Settings.Listed {
		return view.Code, nil
	}
	return "", rules.Refuse("not-listed")
}

// NewEvening starts fresh tables of points. The form names the evening that it ends, so sending it twice starts one.
func (h *Handlers) NewEvening(r *http.Request) error {
	return h.Hub.ChangeHouse(r.Context(), func(house *rooms.House) {
		if ending := r.PostForm.Get("ending"); ending == "" || ending == strconv.Itoa(len(house.Evenings)+1) {
			house.Evenings, house.Pinned = append(house.Evenings, time.Now().UTC()), ""
		}
	})
}

func nameWords(first *i18n.Lang) [][2][]string {
	words := [][2][]string{web.NameWords(first)}
	for _, lang := range i18n.Languages() {
		if lang.Code != first.Code {
			words = append(words, web.NameWords(lang))
		}
	}
	return words
}

// Erase removes all data, if the form confirms it.
func (h *Handlers) Erase(r *http.Request) error {
	if r.PostForm.Get("confirm") != "yes" {
		return rules.Refuse("not-confirmed")
	}
	return h.Hub.Erase(context.WithoutCancel(r.Context()))
}

// put sets a key in one of the house's maps, which is nil until it has one.
func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
