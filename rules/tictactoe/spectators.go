package tictactoe

import (
	"strings"

	"github.com/parlour/parlour/rules"
)

// comment counts the lines that each player has begun and could still complete. The result is given
// away when the next move can win, or cannot stop two ways of losing.
func comment(view View) (c rules.Commentary) {
	s := view.state()
	next := rules.Seat(s.moves % 2)
	for seat := range rules.Seat(2) {
		if n := s.openLines(marks[seat]); strings.Contains(s.squares, marks[seat:seat+1]) {
			c.Comments = append(c.Comments, rules.Comment{Topic: "lines", About: seat, N: n})
		}
	}
	c.Decided = s.winningSquares(marks[next]) > 0 || s.winningSquares(marks[next.Other()]) > 1
	return c
}

// openLines counts the runs of winning length that hold this mark and no other.
func (s state) openLines(mark byte) (n int) {
	for start := range len(s.squares) {
		for _, way := range directions {
			own, free := 0, 0
			for i := range s.line {
				switch square, ok := s.size.Step(start, i*way[0], i*way[1]); {
				case ok && s.squares[square] == mark:
					own++
				case ok && s.squares[square] == empty:
					free++
				}
			}
			if own > 0 && own+free == s.line {
				n++
			}
		}
	}
	return n
}

func (s state) winningSquares(mark byte) (n int) {
	for square := range len(s.squares) {
		if s.squares[square] == empty && s.linesThrough(square, mark) != nil {
			n++
		}
	}
	return n
}
