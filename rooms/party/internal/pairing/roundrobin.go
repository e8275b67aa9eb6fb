package pairing

// RoundRobinLength returns the rounds in which a field that starts together all meet.
func RoundRobinLength(players int) int { return players + players%2 - 1 }

// RoundRobin returns the rounds that are still needed for everyone to meet, after some have been
// played. They come from the circle method for the whole field. If that has grown on the way, two
// who have met already sit out, and the rounds that a latecomer missed come last.
func RoundRobin(h History, played int) (rounds [][]Pair) {
	for i := range RoundRobinLength(len(h.players)) {
		var matches, idle []Pair
		for _, pair := range circle(len(h.players), played+i) {
			switch {
			case pair[1] == Nobody:
				idle = append(idle, pair)
			case h.players[pair[0]].met[pair[1]]:
				idle = append(idle, Pair{pair[0], Nobody}, Pair{pair[1], Nobody})
			default:
				matches = append(matches, pair)
			}
		}
		if len(matches) > 0 {
			rounds = append(rounds, append(matches, idle...))
		}
	}
	return rounds
}

// circle turns all but one of an even field round that one. Seats alternate with the distance from
// the player who faces the centre, so each player's alternate as the circle turns.
func circle(players, round int) []Pair {
	ring := RoundRobinLength(players)
	round %= ring
	pairs := []Pair{{round, Nobody}}
	if centre := ring; centre < players {
		pairs[0] = swapped(Pair{round, centre}, round%2 == 1)
	}
	for step := 1; step <= ring/2; step++ {
		pairs = append(pairs, swapped(Pair{(round + step) % ring, (round - step + ring) % ring}, step%2 == 0))
	}
	return pairs
}

func swapped(pair Pair, swap bool) Pair {
	if swap {
		return Pair{pair[1], pair[0]}
	}
	return pair
}
