package engine

// winByFours returns the first move of a win in which every move makes a four, or none. It tries
// short wins first, so that following it makes progress.
func (s *search) winByFours(side int) int {
	for length := 1; length <= s.free && !s.spent(); length *= 2 {
		s.fruitless, s.cutShort = map[uint64]bool{}, false
		if at := s.fours(side, length); at != none || !s.cutShort {
			return at
		}
	}
	return none
}

func (s *search) fours(side, length int) int {
	if at, _ := s.gaps(side); at != none {
		return at
	}
	block, second := s.gaps(1 - side)
	if second != none || s.fruitless[s.hash] {
		return none
	}
	if length == 0 {
		s.cutShort = true
		return none
	}
	for at := range s.squares {
		// A block that makes a four for the defender must be answered, by a four in turn.
		if !s.makesFour(side, at) || block != none && at != block {
			continue
		}
		if !s.spend(2) {
			return none
		}
		s.Put(side, at)
		reply, second := s.gaps(side)
		wins := second != none
		if !wins {
			s.Put(1-side, reply)
			wins = s.fours(side, length-1) != none
			s.lift(1-side, reply)
		}
		s.lift(side, at)
		if wins {
			return at
		}
	}
	s.fruitless[s.hash] = true
	return none
}

// holds reports whether a move is known to leave the other side no win by fours. A four only
// puts the question off, so it is judged after the reply that it forces.
func (s *search) holds(side, at int) bool {
	s.Put(side, at)
	defer s.lift(side, at)
	if reply, _ := s.gaps(side); reply != none {
		s.Put(1-side, reply)
		defer s.lift(1-side, reply)
	}
	return s.winByFours(1-side) == none && !s.spent()
}
