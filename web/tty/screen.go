package tty

// Screen is all that a terminal shows of a room to one seat.
type Screen struct {
	// Heading names the game, its terms and the players.
	Heading []Line
	// Board is empty before the first match.
	Board []Line
	// Status says what has happened and what to do, as the page does; then the clocks and any offer.
	Status []Line
	// Help has paragraphs on the rules and on typing moves.
	Help []string
	// Entry is zero unless the seat is to act.
	Entry Entry
}

// Entry says how a seat's next move is typed. It holds no secret.
type Entry struct {
	// Hint says in a line what to type.
	Hint    string
	Secrecy Secrecy
	// Verbs lists the words that the move may open with. The first stands in where none is typed.
	Verbs []string
	// Rows, unless 0, is how many rows of digits follow the verb. They may be typed one a line.
	Rows int
	// Counter, if Rows is not 0, says how many of them the lines so far hold.
	Counter interface{ CountRows(text string) int }
	// Random says that the word "random" leaves the move to chance.
	Random bool
}

// Secrecy is how long a move is kept from the other seat.
type Secrecy uint8

// A Sealed move is shown once both seats have made theirs, and a Secret when the match is over.
const (
	Open Secrecy = iota
	Sealed
	Secret
)
