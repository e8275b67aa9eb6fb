package quiz

// Kind is what a command asks for.
type Kind string

// Play is a guess, a bet or a guest's secret. Again opens the same quiz for the same players, and is
// for any player once it has finished. The others are the leader's: Next ends the phase, Lock closes
// entry, Replace has the house set another secret, and Cancel ends the quiz. Any player may Start or
// Resume while the leader is gone.
const (
	Play    Kind = "move"
	Again   Kind = "again"
	Start   Kind = "start"
	Next    Kind = "next"
	Pause   Kind = "pause"
	Resume  Kind = "resume"
	Lock    Kind = "lock"
	Unlock  Kind = "unlock"
	Remove  Kind = "remove"
	Replace Kind = "replace"
	Cancel  Kind = "cancel"
)

// Command is a guest's request to a quiz.
type Command struct {
	Kind Kind `json:"type"`
	// ID is the sender's name for this command in this round. Sent again, a command gets the same
	// answer and no second effect.
	ID    string `json:"id"`
	Round int    `json:"round"`
	// Turn and Move are for Play.
	Turn int    `json:"turn"`
	Move string `json:"move"`
	// Phase, unless empty, makes the command stale in any other phase, so that Next ends only the one meant.
	Phase Phase `json:"phase"`
	// Guest is whom to Remove.
	Guest string `json:"guest"`
}

// RefusalNoQuiz is the code for a quiz that does not exist.
const RefusalNoQuiz = "no-quiz"
