package server

import (
	"context"
	"net/http"
	"net/url"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web"
)

func secretListOf(r *http.Request) (web.SecretList, error) {
	list, ok := web.SecretListOf(r.PathValue("game"))
	if !ok {
		return list, rules.Refuse("no-route")
	}
	return list, nil
}

func (s *server) listPage(w http.ResponseWriter, r *http.Request, v visit) error {
	list, err := secretListOf(r)
	if err == nil {
		writePage(w, r, http.StatusOK, list.Page(v.Visit, url.Values{}, s.hub.House().Secrets[list.Game], nil, ""))
	}
	return err
}

// submitList keeps the earlier list unless the new one has something to use.
func (s *server) submitList(w http.ResponseWriter, r *http.Request) error {
	list, err := secretListOf(r)
	if err != nil {
		return err
	}
	v, form := s.passingVisit(r), url.Values{}
	var read web.ListedSecrets
	text, err := readUpload(r, list.Limit, form)
	if err == nil {
		read, err = list.Read(v.Lang, text, form)
	}
	if err == nil {
		err = s.keepSecrets(r.Context(), list.Game, read.Moves())
	}
	status, fault := s.formFault(v, list.Game, err)
	writePage(w, r, status, list.Page(v.Visit, form, s.hub.House().Secrets[list.Game], read, fault))
	return nil
}

func (s *server) clearList(r *http.Request) error {
	list, err := secretListOf(r)
	if err != nil {
		return err
	}
	return s.keepSecrets(r.Context(), list.Game, nil)
}

func (s *server) keepSecrets(ctx context.Context, game string, moves []string) error {
	return s.hub.ChangeHouse(ctx, func(house *rooms.House) {
		if house.Secrets == nil {
			house.Secrets = map[string][]string{}
		}
		house.Secrets[game] = moves
	})
}
