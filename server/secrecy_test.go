package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/parlour/parlour/web/i18n"
)

const (
	fleet = "place 1010111100/0000000000/1110111000/0000000000/1101101100/0000000000/1010000000/0000000000/0000000000/0000000000"
	// In this fleet the one-square ship on c7 has gone to j10.
	movedFleet = "place 1010111100/0000000000/1110111000/0000000000/1101101100/0000000000/1000000000/0000000000/0000000000/0000000001"
	// In this one a1 is a part of a longer ship, so a shot there sinks nothing.
	swappedFleet = "place 1110111000/0000000000/1010111100/0000000000/1101101100/0000000000/1010000000/0000000000/0000000000/0000000000"
)

// twins are two matches that differ only in seat 0's first move, its secret.
type twins struct {
	game, options string
	secrets       [2]string
	// moves follow the secret, each after its seat's number. Those marked "!" are refused.
	moves []string
}

func TestASecretChangesNoByteThatOthersAreSent(t *testing.T) {
	t.Parallel()
	for _, match := range []twins{
		{"hangman", `{}`, [2]string{"set cat // pet", "set côt // pet"}, []string{"1 c", "1!c", "1 z", "1 solve cut", "1 t"}},
		{"hangman", `{"mode":"two-way"}`, [2]string{"set moon", "set main"}, []string{"1 set dog", "1 m", "0 o", "1 z"}},
		{"hangman", `{"alphabet":"sr-Latn"}`, [2]string{"set konj", "set kos"}, []string{"1 k", "1 lj"}},
		{"mastermind", `{}`, [2]string{"set 1234", "set 1243"}, []string{"1 1111", "1!9", "1 2156"}},
		{"mastermind", `{"mode":"two-way"}`, [2]string{"set 1234", "set 4321"}, []string{"1 set 6655", "1 1111", "0 6611"}},
		{"battleship", `{}`, [2]string{fleet, movedFleet}, []string{"1 " + fleet, "0 a1", "1 a1", "0 b1", "1!a1", "1 e1"}},
		{"battleship", `{"mode":"one-way","answers":"hit"}`, [2]string{fleet, swappedFleet}, []string{"1 a1", "1 j9"}},
	} {
		t.Run(match.game+match.options, func(t *testing.T) {
			s := newSite(t)
			people := [3]caller{s.guest("Ana"), s.guest("Boris"), s.guest("Vera")}
			one, other := match.overhear(people, match.secrets[0]), match.overhear(people, match.secrets[1])
			for channel, sent := range one.during {
				if len(sent) < 2 {
					t.Errorf("%s: only %d messages", channel, len(sent))
				}
				if a, b := strings.Join(sent, "\n"), strings.Join(other.during[channel], "\n"); a != b {
					t.Errorf("%s: %s", channel, difference(a, b))
				}
				// The end lays the secret open, which shows that the comparison could see a leak.
				if slices.Equal(one.after[channel], other.after[channel]) {
					t.Errorf("%s: the secret does not show at the end", channel)
				}
			}
		})
	}
}

// overheard is what seat 1 and a spectator were sent, by channel, with the room's code masked.
type overheard struct{ during, after map[string][]string }

func (match twins) overhear(people [3]caller, secret string) overheard {
	ana, boris, vera := people[0], people[1], people[2]
	code := ana.create(fmt.Sprintf(`{"game":%q,"options":%s}`, match.game, match.options))
	boris.join(code).is(http.StatusOK)
	players := [2]*peer{ana.enter(code), boris.enter(code)}
	// Pages show the number of spectators, so it must have settled.
	vera.dial(socketOf(code) + "?presence").until(`{"spectators":1}`)

	channels := map[string]func() []string{}
	for name, reader := range map[string]caller{"seat 1": boris, "spectator": vera} {
		fetch := func(path string) func() []string {
			return func() []string { return []string{reader.get(path).is(http.StatusOK).raw} }
		}
		channels[name+", state by GET"] = fetch(roomAPI(code))
		channels[name+", states"] = reader.dial(socketOf(code)).catchUp
		for _, lang := range i18n.Languages() {
			channels[name+", page in "+lang.Code] = fetch("/r/" + code + "?lang=" + lang.Code)
			page := reader.dial(socketOf(code) + "?format=html&lang=" + lang.Code)
			channels[name+", patches in "+lang.Code] = page.catchUp
		}
	}
	var replies []string
	channels["seat 1, states and replies"] = func() []string { return append(players[1].catchUp(), replies...) }
	listen := func(heard map[string][]string) {
		for name, read := range channels {
			for _, text := range read() {
				heard[name] = append(heard[name], strings.ReplaceAll(text, code, "CODE"))
			}
		}
	}

	heard := overheard{map[string][]string{}, map[string][]string{}}
	listen(heard.during)
	for _, line := range append([]string{"0 " + secret}, match.moves...) {
		mover := players[line[0]-'0']
		reply := mover.ask(mover.command("move", line[2:]))
		reply.has(map[byte]string{' ': `{"type":"ack"}`, '!': `{"type":"refused"}`}[line[1]])
		if mover == players[1] {
			replies = append(replies, strings.Replace(reply.raw, `"id":"`+reply.text("id"), `"id":"`, 1))
		}
		listen(heard.during)
	}
	players[0].do("resign", "")
	listen(heard.after)
	return heard
}

// difference quotes two texts around the place where they part.
func difference(a, b string) string {
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := max(0, at-80)
	return fmt.Sprintf("\n%.200s\n%.200s", a[from:], b[from:])
}
