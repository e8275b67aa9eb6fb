package rooms

// Phase is how far a room has come.
type Phase string

// A room is Waiting until its seats are taken, and then Playing and Finished by turns, once for
// each match. A room that is given up while Waiting is Closed.
const (
	Waiting  Phase = "waiting"
	Playing  Phase = "playing"
	Finished Phase = "finished"
	Closed   Phase = "closed"
)

// Pairing says whether a room was made by quick pairing.
type Pairing string

// A room paired for AnyGame changes to the game that the second player asks for.
const (
	ThisGame Pairing = "game"
	AnyGame  Pairing = "any"
)
