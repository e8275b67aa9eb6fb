package server

import (
	"net/http"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// switchesOf returns the settings that are on or off, by their fields in the form.
func switchesOf(house *rooms.House) map[string]*bool {
	return map[string]*bool{
		"paused": &house.Paused, "locked": &house.Locked,
		"chat-off": &house.ChatOff, "made-up-names": &house.MadeUpNames, "gentle": &house.Gentle,
	}
}

// changeHouse changes the settings that the form names, and leaves the others.
func (s *server) changeHouse(r *http.Request) error {
	form := r.PostForm
	for name := range switchesOf(new(rooms.House)) {
		if form.Has(name) && form.Get(name) != "yes" && form.Get(name) != "no" {
			return rules.Refuse("bad-field", "field", name)
		}
	}
	return s.hub.ChangeHouse(r.Context(), func(house *rooms.House) {
		for name, setting := range switchesOf(house) {
			if form.Has(name) {
				*setting = form.Get(name) == "yes"
			}
		}
	})
}
