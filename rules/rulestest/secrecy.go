package rulestest

import (
	"errors"

	"github.com/parlour/parlour/rules"
)

// secrecyTally counts what was checked, so that a useless Twin cannot pass by checking nothing.
type secrecyTally struct{ moves, compared int }

// checkSecrecy replaces each secret move by a twin and plays the rest of the match in both worlds.
// Until the rules tell the two apart, the other seat and spectators must not be able to.
func (p *playout) checkSecrecy(suite Suite, tally *secrecyTally) {
	for i, move := range p.moves {
		if move.Public == move.Move {
			continue
		}
		if suite.Twin == nil {
			p.fail(i, "%q is a secret, so the suite needs a Twin", move.Move)
		}
		tally.moves++
		text := suite.Twin(p.options, move.Move, p.rng)
		world, played, err := p.states[i].Play(move.By, text)
		if err != nil {
			p.fail(i, "the twin %q of %q: %v", text, move.Move, err)
		}
		if played.Move != move.Move {
			tally.compared += p.compareWorlds(suite, i, Move{move.By, played}, world)
		}
	}
}

// compareWorlds returns how many positions it compared.
func (p *playout) compareWorlds(suite Suite, at int, twin Move, world rules.Match) (compared int) {
	secret, other := p.moves[at], twin.By.Other()
	disclosed := func(upTo int) bool {
		later := p.moves[at+1 : upTo]
		return suite.Disclosed != nil && suite.Disclosed(p.options, secret, later) != suite.Disclosed(p.options, twin, later)
	}
	played := twin.Played
	for i := at + 1; ; i++ {
		actual, last := p.states[i], p.moves[i-1]
		if played.Answer != last.Answer || disclosed(i) || actual.Status().Outcome != nil {
			return compared
		}
		if played.Public != last.Public {
			p.fail(i, "%q and %q leak through the public text %q", secret.Move, twin.Move, played.Public)
		}
		if a, b := p.show(actual, other, rules.Spectator), p.show(world, other, rules.Spectator); a != b {
			p.fail(i, "%q and %q can be told apart:\n%s\n%s", secret.Move, twin.Move, a, b)
		}
		for _, probe := range append([]Move{p.moves[i], twin}, p.moves[max(0, i-4):i]...) {
			if a, b := p.refusal(actual, other, probe.Move), p.refusal(world, other, probe.Move); a != b {
				p.fail(i, "the refusal of %q depends on a secret: %s or %s", probe.Move, a, b)
			}
		}
		compared++

		var err error
		if world, played, err = world.Play(p.moves[i].By, p.moves[i].Move); err != nil {
			return compared // the secret's owner went on in a way that fits only the real secret
		}
	}
}

func (p *playout) refusal(match rules.Match, by rules.Seat, move string) string {
	_, _, err := match.Play(by, move)
	refusal, _ := errors.AsType[*rules.Refusal](err)
	return encode(p.t, refusal)
}
