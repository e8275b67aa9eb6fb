package fold

import (
	"slices"

	"github.com/parlour/parlour/rules"
)

// Offer is a Draw, Takeback, Rematch or AnotherGame that one player has proposed. The zero value is no offer.
type Offer struct {
	Kind Kind       `json:"type"`
	By   rules.Seat `json:"seat"`
	// Game is set for AnotherGame.
	Game string `json:"game,omitempty"`
}

// maxOffers is how many offers of one kind a player may make in a match without one being accepted.
const maxOffers = 3

var offerKinds = [...]Kind{Draw, Takeback, Rematch, AnotherGame}

// offers is the state of negotiations in one match.
type offers struct {
	open     Offer
	declined Offer // the last offer, if the opponent said no and nothing has happened since
	counts   [2][len(offerKinds)]int
}

func (o *offers) count(offer Offer) *int {
	return &o.counts[offer.By][slices.Index(offerKinds[:], offer.Kind)]
}

func (o offers) opened(offer Offer) offers {
	*o.count(offer)++
	o.open, o.declined = offer, Offer{}
	return o
}

func (o offers) accepted() offers {
	*o.count(o.open) = 0
	return o.cleared()
}

func (o offers) declinedBy(by rules.Seat) offers {
	if o.open.By != by {
		o.declined = o.open
	}
	o.open = Offer{}
	return o
}

func (o offers) cleared() offers {
	o.open, o.declined = Offer{}, Offer{}
	return o
}

func (r *Room) decideOffer(offer Offer, now Moment) (*Entry, error) {
	solo := r.seats == 1
	accepts := r.offers.open == Offer{Kind: offer.Kind, By: offer.By.Other()}
	switch {
	case offer.Kind == Rematch && (accepts || solo):
		return now.entry(rematched, offer.By), nil
	case offer.Kind == Draw && accepts:
		return now.ending(offer.By, rules.Nobody, reasonAgreed), nil
	case offer.Kind == Takeback && accepts:
		return now.entry(tookBack, offer.By), nil
	}
	// A bot only ever accepts, so the offer that it meant has been withdrawn.
	if IsBot(r.Players[offer.By]) {
		return nil, rules.Refuse(RefusalNoOffer)
	}
	if err := r.mayOffer(offer); err != nil {
		return nil, err
	}
	e := now.entry(offered, offer.By)
	e.Offer, e.Game = offer.Kind, offer.Game
	return e, nil
}

// decideRematch starts a match in the same seats at once, since a bot grants every rematch.
func (r *Room) decideRematch(seat rules.Seat, keepSeats bool, now Moment) (*Entry, error) {
	if !keepSeats || !IsBot(r.Players[seat.Other()]) || r.Settings.Event != "" {
		return r.decideOffer(Offer{Kind: Rematch, By: seat}, now)
	}
	e := now.entry(rematched, seat)
	e.KeepSeats = true
	return e, nil
}

func (r *Room) mayOffer(offer Offer) error {
	if r.seats == 1 {
		return rules.Refuse("solo-room")
	}
	if followsMatch(offer.Kind) && r.Settings.Event != "" {
		return rules.Refuse("no-rematch")
	}
	if r.offers.open == offer {
		return rules.Refuse("already-offered")
	}
	if *r.offers.count(offer) >= maxOffers {
		return rules.Refuse("too-many-offers", "n", maxOffers)
	}
	if offer.Kind == Takeback {
		if _, ok := r.match.takebackPoint(offer.By); !ok {
			return rules.Refuse("no-takeback")
		}
	}
	return nil
}

// followsMatch reports whether a kind of command is for when the match has finished.
func followsMatch(kind Kind) bool { return kind == Rematch || kind == AnotherGame || kind == PlayNext }

// possibleOffers lists the offers that a seat could make now.
func (r *Room) possibleOffers(seat rules.Seat) (kinds []Kind) {
	for _, kind := range offerKinds {
		inPhase := followsMatch(kind) && r.Phase == Finished && r.series.sequel == nil || !followsMatch(kind) && r.Phase == Playing
		if inPhase && (r.mayOffer(Offer{Kind: kind, By: seat}) == nil || kind == Rematch && r.seats == 1) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (r *Room) decideDecline(seat rules.Seat, now Moment) (*Entry, error) {
	switch {
	case r.offers.open != Offer{}:
		return now.entry(declined, seat), nil
	case r.HandoverDue(now) && !IsBot(r.Players[seat]):
		return now.entry(held, seat), nil
	default:
		return nil, rules.Refuse(RefusalNoOffer)
	}
}

// takebackPoint returns how many moves remain when a seat takes back its last. It reports false
// if the seat has not moved, or if that move or a later one cannot be undone.
func (m *match) takebackPoint(seat rules.Seat) (plies int, ok bool) {
	for i, move := range slices.Backward(m.moves) {
		if !m.private[i].reversible {
			break
		}
		if move.By == seat {
			return i, true
		}
	}
	return 0, false
}
