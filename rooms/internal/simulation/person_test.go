package simulation

import (
	"context"
	"strconv"
	"time"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
)

// person is a player, or without a guest a spectator, behind a bad network.
type person struct {
	*world
	code, guest string
	link        *link
	orders      []*order
}

func (p *person) play(d dice) {
	defer p.hangUp()
	for sleep(p.playing, d.upTo(3*time.Second)) {
		switch {
		case d.oneIn(150):
			p.hangUp()
			sleep(p.playing, pick(d, idleLife, d.upTo(2*idleLife)))
		case d.oneIn(12):
			p.hangUp()
		case !p.online(d):
		case len(p.orders) > 0 && d.oneIn(15):
			p.send(d, pick(d, p.orders...))
		default:
			p.act(d)
		}
	}
}

func (p *person) hangUp() {
	if p.link != nil {
		p.link.close()
	}
}

func (p *person) online(d dice) bool {
	if p.link == nil || p.link.open.Err() != nil {
		p.link, _ = p.connect(p.anyProcess(d), p.code, p.guest)
	}
	return p.link != nil
}

func (p *person) act(d dice) {
	view, at := p.link.screen()
	c := rooms.Command{Match: view.Match, Turn: view.Turn, Lag: pick(d, 0, d.upTo(2*time.Second))}
	switch {
	case !view.Seat.IsPlayer():
		return
	case view.Offer.Kind != "" && view.Offer.By != view.Seat:
		c.Kind = pick(d, view.Offer.Kind, view.Offer.Kind, rooms.Decline)
	case view.Phase == rooms.Finished:
		c.Kind = rooms.Rematch
	case d.oneIn(12):
		c.Kind = pick(d, rooms.Takeback, rooms.Takeback, rooms.Takeback, rooms.Draw, rooms.Resign, rooms.Claim)
	case view.Status.ToAct.Has(view.Seat):
		p.move(d, c, view, at.state)
		return
	default:
		return
	}
	p.send(d, p.order(c))
}

func (p *person) move(d dice, c rooms.Command, view rooms.View, state rules.Match) {
	choose := func() *order {
		c.Kind, c.Move = rooms.Play, state.Suggest(context.Background(), rules.Easy, view.Seat, d.Rand)
		return p.order(c)
	}
	if clock := view.Players[view.Seat]; clock.Ticking && d.oneIn(12) {
		p.note("move at the flag") // which falls a second after the clock shows zero
		sleep(p.playing, clock.Left+pick(d, 0, time.Second)+pick(d, -2*time.Millisecond, 0, time.Millisecond))
	}
	if d.oneIn(8) {
		p.stray(d, choose()) // another move on the same board, as from a second tab
	}
	p.send(d, choose())
}

func (p *person) order(c rooms.Command) *order {
	c.ID = strconv.Itoa(len(p.orders))
	o := &order{Command: c, code: p.code, guest: p.guest}
	p.orders = append(p.orders, o)
	return o
}

// send repeats an order until a reply settles it and gets through.
func (p *person) send(d dice, o *order) {
	for {
		if d.oneIn(5) {
			p.stray(d, o)
		}
		if d.oneIn(12) {
			p.note("dropped")
		} else if p.online(d) && p.link.do(o) && !d.oneIn(12) {
			return
		}
		if !sleep(p.playing, d.upTo(time.Second)) {
			return
		}
	}
}

// stray has a copy of an order arrive on a connection of its own, at once or much later.
func (p *person) stray(d dice, o *order) {
	p.spawn(d, func(d dice) {
		sleep(p.playing, d.upTo(pick(d, time.Millisecond, time.Second, time.Minute)))
		if l, err := p.connect(p.anyProcess(d), p.code, p.guest); err == nil {
			l.do(o)
			l.close()
		}
	})
}
