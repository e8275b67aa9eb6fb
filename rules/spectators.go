package rules

// Commentary is what a game makes of a running match for those who watch it.
type Commentary struct {
	// Comments say how the match stands. None may name or hint at a move.
	Comments []Comment
	// Decided says that the board has given the result away, so that a prediction earns nothing. It is
	// never shown, since it could hint at a move.
	Decided bool
}

// Comment is one short sentence. Like a refusal, it holds no prose.
type Comment struct {
	// Topic names the message GAME.comment.TOPIC, or else board.comment.TOPIC.
	Topic string
	// About is the seat whose name the message gets, or [Nobody].
	About Seat
	// N is the message's number.
	N int
}

// Comment returns the commentary on a running match of this game. It is made from the spectators' view alone.
func (g *Game) Comment(match Match) Commentary {
	if g.comment == nil {
		return Commentary{}
	}
	return g.comment(match.View(Spectator))
}

// Lead is the comment on two scores by seat: "leads" with the difference, or "level" with the score.
func Lead(first, second int) Comment {
	switch {
	case first > second:
		return Comment{Topic: "leads", About: 0, N: first - second}
	case first < second:
		return Comment{Topic: "leads", About: 1, N: second - first}
	default:
		return Comment{Topic: "level", About: Nobody, N: first}
	}
}

// Commentary has a comment for each guesser, seat 0 first. open makes that of an attempt which goes
// on. best returns the highest [Puzzle.Score] with which an attempt can still be solved, or has been.
func (v ContestView[V]) Commentary(open func(V) Comment, best func(V) int) (c Commentary) {
	for i := len(v.Sides) - 1; i >= 0; i-- {
		side, other := v.Sides[i], v.Sides[len(v.Sides)-1-i]
		comment := Comment{Topic: string(side.Stage)}
		switch side.Stage {
		case Unset:
			continue
		case Open:
			comment = open(side.Puzzle)
			c.Decided = c.Decided || other.Stage == Solved && best(side.Puzzle) < best(other.Puzzle)
		case Solved, Failed:
		}
		comment.About = side.Guesser
		c.Comments = append(c.Comments, comment)
	}
	return c
}

// Guessable is an open [Puzzle] at whose secret spectators may make sealed guesses.
type Guessable interface {
	// ReadSealed checks a guess for its form alone, and returns its canonical text. Neither result
	// may depend on the secret.
	ReadSealed(text string) (string, error)
	// JudgeSealed returns the most points that a canonical guess can earn: 0 if it is wrong, or if the
	// board has given it away. The result is as secret as the secret.
	JudgeSealed(text string) int
}

// SecretOf returns the secret that a seat has set, for spectators to guess at. It refuses unless
// that secret is being guessed at.
func SecretOf(m Match, setter Seat) (Guessable, error) { return secretIn(m, setter) }

func secretIn(matchOrState any, setter Seat) (Guessable, error) {
	if keeper, ok := matchOrState.(secretKeeper); ok {
		return keeper.secretOf(setter)
	}
	return nil, Refuse("no-secret")
}

type secretKeeper interface {
	secretOf(setter Seat) (Guessable, error)
}

func (m match[S, V]) secretOf(setter Seat) (Guessable, error) { return secretIn(m.state, setter) }

func (c Contest[P, V]) secretOf(setter Seat) (Guessable, error) {
	if setter.IsPlayer() && setter < c.setters && c.puzzles[setter].Stage() == Open {
		if puzzle, ok := any(c.puzzles[setter]).(Guessable); ok {
			return puzzle, nil
		}
	}
	return nil, Refuse("no-secret")
}
