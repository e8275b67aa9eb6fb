package pdn

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/internal/charset"
)

// A file is refused beyond these limits. Sizes are in bytes of UTF-8.
const (
	maxMebibytes = 16
	maxLine      = 64 << 10
	maxGames     = 50_000
	// Replaying may look at this many legal moves, and so many more for each byte. Real games
	// need far fewer.
	baseWork, workPerByte = 1 << 20, 16
	// A capture counts for this many, even if it takes too few to be legal: it is dear to find.
	captureWork = 16
)

// One game fails beyond these.
const (
	maxPlies    = 1000
	maxTag      = 4 << 10
	maxNesting  = 32
	maxReadings = 64 // positions that the short captures so far may have led to
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read replays every game of a file, by the rules of a variant or, if that is empty, by those
// that each game names or obeys. A game that cannot be replayed has a fault and spoils no other.
//
// The error is one of src, or a [*rules.Refusal] of the game draughts: the file holds no game,
// or more than 16 MiB, 50,000 games, or 64 KiB on a line.
func Read(src io.Reader, variant string) (entries []Entry, err error) {
	if err := Each(src, variant, func(entry Entry) { entries = append(entries, entry) }); err != nil {
		return nil, err
	}
	return entries, nil
}

// Each is [Read] for a caller that keeps only some of the games. It visits them in order, and may
// still fail after it has visited some.
func Each(src io.Reader, variant string, visit func(Entry)) error {
	var r reader
	if variant != "" {
		var err error
		if r.forced, err = variantNamed(variant); err != nil {
			return err
		}
	}
	text, err := load(src)
	if err != nil {
		return err
	}
	r.work = baseWork + workPerByte*len(text)
	games := 0
	for rec := range records(text) {
		if games++; games > maxGames {
			return rules.Refuse("pdn-many-games", "limit", maxGames)
		}
		entry := r.entry(rec)
		if r.work < 0 {
			return rules.Refuse("pdn-too-hard", "line", rec.line)
		}
		visit(entry)
	}
	if games == 0 {
		return rules.Refuse("pdn-empty")
	}
	return nil
}

// load returns the text of a file, with every line ending in "\n".
func load(src io.Reader) (string, error) {
	const maxSize = maxMebibytes << 20
	var whole strings.Builder
	if _, err := io.Copy(&whole, io.LimitReader(charset.NewReader(src), maxSize+1)); err != nil {
		return "", err
	}
	if whole.Len() > maxSize {
		return "", rules.Refuse("pdn-too-large", "limit", maxMebibytes)
	}
	text, number := lineEnds.Replace(whole.String()), 0
	for line := range strings.SplitSeq(text, "\n") {
		if number++; len(line) > maxLine {
			return "", rules.Refuse("pdn-long-line", "line", number, "limit", maxLine)
		}
	}
	return text, nil
}

// reader replays the games of one file.
type reader struct {
	forced *engine.Variant
	// previous is the variant of the latest game that had no fault, and previousNumbered how that wrote its squares.
	previous         *engine.Variant
	previousNumbered bool
	// work is how many more legal moves may be looked at.
	work int
}

// entry replays a game by each of its possible rules. If it obeys none, those that take it
// furthest explain why.
func (r *reader) entry(rec record) Entry {
	entry := Entry{
		Game: Game{
			Event: rec.known("event"), Site: rec.known("site"), Date: rec.known("date"), Round: rec.known("round"),
			Players: [2]string{rec.known("white"), rec.known("black")},
		},
		Result: cmp.Or(rec.known("result"), rec.result),
	}
	entry.Outcome = outcomeOf(entry.Result)

	declared, unknown := rec.declared()
	if declared = cmp.Or(r.forced, declared); declared == nil && unknown != nil {
		entry.Fault = &Fault{Place{Line: rec.line}, unknown}
		return entry
	}
	candidates := []*engine.Variant{declared}
	if entry.Inferred = declared == nil; entry.Inferred {
		candidates = r.likely(rec)
	}
	numbered, turned := rec.isNumbered(), declared == engine.English && rec.opensFromBelow()
	if turned {
		turnMoves(rec.moves)
	}
	var best replay
	for i, v := range candidates {
		if attempt := r.replay(v, rec); i == 0 || attempt.fault == nil || len(attempt.line) > max(len(best.line), 1) {
			best = attempt
		}
		if best.fault == nil {
			break
		}
	}
	if best.fault == nil {
		r.previous, r.previousNumbered = best.Variant, numbered
	}
	if best.Opens == engine.Black {
		slices.Reverse(entry.Players[:])
	}
	entry.Players = [2]string{cmp.Or(entry.Players[0], rec.known("p1")), cmp.Or(entry.Players[1], rec.known("p2"))}
	best.fill(&entry, rec)
	if rec.hasNotes() {
		entry.notes = &notes{rec.intro, rec.moves, turned}
	}
	return entry
}

// known returns a tag's value, unless that only says that there is none.
func (rec record) known(tag string) string {
	if strings.Trim(rec.tags[tag], "?.-*") == "" {
		return ""
	}
	return rec.tags[tag]
}

var resultSpellings = strings.NewReplacer(
	" ", "", ":", "-", "–", "-", "—", "-", "−", "-", "½", "1/2", "0.5", "1/2", "0,5", "1/2",
)

// outcomeOf returns nil for a score that is not a plain win or draw.
func outcomeOf(result string) *rules.Outcome {
	result = resultSpellings.Replace(result)
	for i, winner := range winners {
		if result == onePoint[i] || result == twoPoints[i] {
			return &rules.Outcome{Winner: winner}
		}
	}
	return nil
}
