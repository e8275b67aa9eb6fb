// Package pdn reads and writes draughts games in Portable Draughts Notation.
//
// [Write] keeps to PDN 3.0. [Read] takes files as people have them: in old code pages, with any
// separator in a capture, lettered or numbered squares, spaces inside moves, odd results and no
// GameType. It replays the main line of every game, and keeps its comments and variations as a tree.
//
// # What is read
//
//   - Encodings: UTF-8, UTF-16, Windows-1250, -1251 and -1252, Latin-1 and CP866, told apart by the text.
//   - Moves: with ":", "x" or "-" in a capture; lettered or numbered, in either case; "1- 7", "01-07", "c3d4"
//     and "cd4".
//   - Comments, variations, "!?" and $1 to $6 are kept, and other $ signs passed over. A comment that opens a
//     variation joins that of its first move. A /FEN …/ amid the moves is an error.
//   - Results are as written. A score such as 4-6 must match the Result tag, and names no winner.
//   - Players are White and Black, or P1, who opens, and P2.
//   - Rules are by GameType, or else by a Variant tag that names them. In lettered English draughts the opener
//     may sit on rows 1–3.
//   - Moves without named rules are tried as Russian, Brazilian, English and International if they are
//     lettered, and as English, International, Russian and Brazilian if numbered. So a Brazilian game that also
//     obeys the Russian rules is called Russian.
//   - A position without moves or named rules is International if two of its squares are only on that board, or
//     one is and the game before was not 8×8. Otherwise it is as the game before, if that wrote its squares the
//     same way, and else English if numbered and Russian if lettered.
//   - A short capture that fits several moves is the one that the later moves allow. If they allow several, the
//     first is taken and a note says so.
//   - Play past an automatic draw is read to its end.
package pdn

import (
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
)

// Game is what [Write] writes and [Read] finds.
type Game struct {
	// Date is as PDN has it: "2026.03.21".
	Event, Site, Date, Round string
	// TimeControl is as PDN has it, in seconds: "300+2", or "-" for no clock. [Write] leaves out an
	// empty one, and [Read] does not fill it in.
	TimeControl string
	// Players are by seat, so in English draughts Black comes first.
	Players [2]string
	// Options are those of the game draughts: the variant and, for a set position, the fen.
	Options rules.Options
	// Moves are as the game draughts takes them.
	Moves []string
	// Tree, unless it is nil, is what [Write] writes in place of Moves. [Read] leaves it to [Entry.Trees].
	Tree *rules.Node
	// Outcome is nil while there is no result. A file does not give its reason.
	Outcome *rules.Outcome
}

// Entry is a game of a file, with what came of replaying it. No text in it has control characters.
type Entry struct {
	Game
	// Result is as it was written, such as "2-0" or "4-6", or empty.
	Result string
	// Inferred is set when the file does not name the variant, which is then one that the moves obey.
	Inferred bool
	// Guessed lists the short captures that fit several moves even after all that follows.
	Guessed []Place
	// Legs are the moves as matches of the game draughts. There is more than one only if the
	// players went on where that game calls a draw, and none if there is no position to start from.
	Legs []Leg
	// Fault, if not nil, is why the game stops short. Moves and Legs then lead up to it.
	Fault *Fault

	// notes is nil in a game without marks, comments and variations.
	notes *notes
}

// Leg is a stretch of a game that can be played as one match.
type Leg struct {
	Options rules.Options
	Moves   []string
	// From is where the first of the moves is written.
	From Place
}

// Place is a line of a file and, where one is meant, a move on it.
type Place struct {
	Line int
	// Number and Move are as the file has them: 12 and "c3:e5". Move is empty for a line alone.
	Number int
	Move   string
}

// Fault says where and why a game cannot be replayed.
type Fault struct {
	Place
	// Cause is a refusal of the game draughts.
	Cause *rules.Refusal
}

// convention is how PDN writes one variant.
type convention struct {
	gameType string
	capture  string
	// results are for a win by seat 0, a win by seat 1 and a draw.
	results [3]string
}

var (
	onePoint  = [3]string{"1-0", "0-1", "1/2-1/2"}
	twoPoints = [3]string{"2-0", "0-2", "1-1"}
	winners   = [3]rules.Seat{0, 1, rules.Nobody}

	conventions = map[*engine.Variant]convention{
		engine.International: {"20", "x", twoPoints},
		engine.English:       {"21", "x", onePoint},
		engine.Russian:       {"25", ":", onePoint},
		engine.Brazilian:     {"26", "x", onePoint},
	}
)

// seatOf returns the seat of a colour. The one that opens has seat 0, and comes first in a result.
func seatOf(v *engine.Variant, colour engine.Colour) rules.Seat {
	if colour == v.Opens {
		return 0
	}
	return 1
}

// setUp returns the position that a FEN gives, or with none the usual one.
func setUp(v *engine.Variant, fen string) (engine.Position, error) {
	if fen == "" {
		return v.Start(), nil
	}
	return v.ParseFEN(fen)
}

// optionsAt returns the options of a match that starts from a position.
func optionsAt(v *engine.Variant, p engine.Position) rules.Options {
	if p == v.Start() {
		return rules.Options{"variant": v.Name}
	}
	return rules.Options{"variant": v.Name, "fen": v.FEN(p)}
}

// variantNamed returns the variant of an option's value, by default the game's own default.
func variantNamed(name string) (*engine.Variant, error) {
	_, options, err := draughts.Game.Start(rules.Options{"variant": name})
	return engine.Named(options["variant"]), err
}
