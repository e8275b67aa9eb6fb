package formats

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rooms/party"
	"github.com/parlour/parlour/rules"
)

var generate = flag.Bool("generate", false, "store a database as this release writes it")

func TestGenerate(t *testing.T) {
	if !*generate {
		t.Skip("needs -generate")
	}
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := openSite(t, dir)
		m := s.populate()
		s.close()
		database := must(os.ReadFile(filepath.Join(dir, "parlour.db")))
		s = openSite(t, dir)
		m.Facts = s.facts(m)
		s.close()

		format := formatOf(database)
		name := filepath.Join("testdata", fmt.Sprint("format-", format))
		if earlier := len(stored(format)); earlier > 0 {
			name += string(rune('a' + earlier))
		}
		file := must(os.OpenFile(name+".db.gz", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600))
		packer := must(gzip.NewWriterLevel(file, gzip.BestCompression))
		must(packer.Write(database))
		check(packer.Close())
		check(file.Close())
		check(os.WriteFile(name+".json", append(must(json.MarshalIndent(m, "", "\t")), '\n'), 0o600))
	})
}

// populate gives a site some of everything that is stored.
func (s *site) populate() (m manifest) {
	ctx := s.Context()
	for _, name := range []string{"Ana", "Борис", "Ђурђа", "Dev", "Éloïse", "Jürgen"} {
		guest, token, err := s.hub.NewGuest(ctx, name)
		check(err)
		s.guests, m.Tokens = append(s.guests, guest.ID), append(m.Tokens, token)
	}
	ana, boris := s.guests[0], s.guests[1]
	open := func(settings rooms.Settings) string {
		code := must(s.hub.Create(ctx, ana, 0, settings))
		m.Rooms = append(m.Rooms, code)
		return code
	}
	start := func(settings rooms.Settings, steps int) string {
		code := open(settings)
		if s.look(code).View(0).Phase == rooms.Waiting {
			must(s.hub.Join(ctx, code, boris))
		}
		for range steps {
			s.step(code)
		}
		return code
	}
	both := func(code string, kind rooms.Kind) {
		s.send(code, ana, rooms.Command{Kind: kind})
		s.send(code, boris, rooms.Command{Kind: kind})
	}
	for _, game := range s.hub.Games() {
		s.finish(start(rooms.Settings{Game: game.Name(), Listed: true}, 0))
		start(rooms.Settings{Game: game.Name(), Listed: true}, 3)
	}

	noughts := rooms.Settings{Game: "tictactoe"}
	open(noughts)
	s.send(open(noughts), ana, rooms.Command{Kind: rooms.Cancel})
	start(rooms.Settings{Game: "tictactoe", Bot: rules.Easy}, 2)
	eventful := start(noughts, 2)
	s.send(eventful, boris, rooms.Command{Kind: rooms.Resign})
	both(eventful, rooms.Rematch)
	s.step(eventful)
	s.step(eventful)
	both(eventful, rooms.Takeback)
	m.Resend.Room = eventful
	m.Resend.Guest, m.Resend.Command = s.step(eventful)
	s.send(eventful, ana, rooms.Command{Kind: rooms.Chat, Text: "<b>Ещё</b> раз? 🎲"})
	s.send(eventful, boris, rooms.Command{Kind: rooms.Chat, Phrase: "good-luck"})
	s.send(eventful, ana, rooms.Command{Kind: rooms.Draw})

	s.holdParty(&m)

	clock := must(rooms.ParseTimeControl("3600+2"))
	m.Tournament = must(s.party.Create(ctx, party.Plan{Name: "Friday", Format: party.RoundRobin, Games: []party.Game{{Name: "tictactoe"}}, Clock: clock}))
	for _, guest := range s.guests[:4] {
		check(s.party.Enter(ctx, m.Tournament, guest))
	}
	check(s.party.Start(ctx, m.Tournament))
	first := s.tables(m.Tournament)
	for _, code := range first {
		s.finish(code)
	}
	s.wait(10 * time.Second) // the players read their results
	second := s.tables(m.Tournament)
	s.finish(second[0])
	s.step(second[1])
	s.step(second[1])
	m.Rooms = append(append(m.Rooms, first...), second...)

	start(rooms.Settings{Game: "tictactoe", Options: rules.Options{"size": "4"}, Clock: clock}, 4)
	s.leavePartyRunning(&m)
	check(s.hub.ChangeHouse(ctx, func(house *rooms.House) {
		house.Locked, house.Gentle, house.Muted = true, true, s.guests[3:4]
		house.Secrets = map[string][]string{"hangman": {"set parlour"}}
	}))
	return m
}
