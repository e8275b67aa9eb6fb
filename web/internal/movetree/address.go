// Package movetree is an analysis: a tree of moves, a place in it, and how it is looked at. The server
// keeps none of that. It is all in the page's address, which can therefore be sent to anybody.
package movetree

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/parlour/parlour/rooms"
	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/internal/paths"
)

// A tree is refused beyond these. With mostPacked, a request and its referrer fit in the server's 32 KiB of headers.
const (
	mostMoves    = 1500
	mostPacked   = 12 << 10
	mostUnpacked = 256 << 10
	longestName  = 80
)

// Address is what a link to an analysis says.
type Address struct {
	Game    *rules.Game
	Options rules.Options
	// Names are by seat, and may be empty.
	Names [2]string
	// Tags are what a file said of the occasion, for the game's export to write again.
	Tags []string
	// Result is how the main line is said to have ended, or nil.
	Result *rules.Outcome
	Root   *rules.Node
	// At numbers the node that is shown, in the order of a walk that takes main lines first. The root is 0.
	At int
	// Side is the seat at the near edge of the board.
	Side rules.Seat
	// Retry sets the mistakes of that side as puzzles.
	Retry     bool
	EngineOff bool
}

// packedNode is a node in the order of [Address.At].
type packedNode struct {
	// Skip is how many nodes lie between this one and its parent.
	Skip    int        `json:"s,omitempty"`
	By      rules.Seat `json:"b,omitempty"`
	Move    string     `json:"m,omitempty"`
	Mark    string     `json:"k,omitempty"`
	Comment string     `json:"c,omitempty"`
}

var winners = map[string]rules.Seat{"0": 0, "1": 1, "draw": rules.Nobody}

// ResultIn returns how an address says that its match ended, or nil. That counts only if the moves do
// not end it, as after a resignation.
func ResultIn(query url.Values) *rules.Outcome {
	if winner, given := winners[query.Get("result")]; given {
		return &rules.Outcome{Winner: winner, Reason: "recorded"}
	}
	return nil
}

// Path returns the address from the site's root. Its error is a refusal of a tree that is too large.
func (a Address) Path() (string, error) {
	query, err := a.Query()
	return paths.Analysis(a.Game.Name()) + "?" + query, err
}

// Query is the part of [Address.Path] after the question mark.
func (a Address) Query() (string, error) {
	tree, err := pack(a.Root)
	query := url.Values{"tree": {tree}, "revision": {strconv.Itoa(a.Game.Revision())}}
	for _, option := range a.Game.Options() {
		if value := a.Options[option.Name]; value != "" {
			query.Set(option.Name, value)
		}
	}
	if strings.Join(a.Tags, "") != "" {
		for _, tag := range a.Tags {
			query.Add("tag", shortName(tag))
		}
	}
	if a.Names != [2]string{} {
		query["name"] = []string{shortName(a.Names[0]), shortName(a.Names[1])}
	}
	for text, winner := range winners {
		if a.Result != nil && a.Result.Winner == winner && a.Result.Reason != rooms.ReasonCalledOff {
			query.Set("result", text)
		}
	}
	for name, given := range map[string]bool{"side": a.Side == 1, "retry": a.Retry, "quiet": a.EngineOff} {
		if given {
			query.Set(name, "1")
		}
	}
	return query.Encode() + "&at=" + strconv.Itoa(a.At), err
}

func shortName(name string) string { return fmt.Sprintf("%.*s", longestName, name) }

// readAddress does not check the moves.
func readAddress(game *rules.Game, query url.Values) (a Address, err error) {
	revision, _ := strconv.Atoi(query.Get("revision"))
	a = Address{Game: game.AtRevision(revision), Options: rules.Options{}, Retry: query.Get("retry") == "1", EngineOff: query.Get("quiet") == "1"}
	for _, option := range game.Options() {
		a.Options[option.Name] = query.Get(option.Name)
	}
	copy(a.Names[:], query["name"])
	a.Names = [2]string{shortName(a.Names[0]), shortName(a.Names[1])}
	a.Tags, a.Result = query["tag"], ResultIn(query)
	if query.Get("side") == "1" {
		a.Side = 1
	}
	a.At, _ = strconv.Atoi(query.Get("at"))
	a.Root, err = unpack(query.Get("tree"))
	return a, err
}

var (
	errTooLarge = rules.Refuse("analysis-too-large", "moves", mostMoves)
	errDamaged  = rules.Refuse("analysis-damaged")
)

// deflaters keeps a list of links from allocating most of a megabyte for each.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.DefaultCompression) // it fails only for a bad level
	return w
}}

// pack writes a tree as JSON, deflated, in base 64.
func pack(root *rules.Node) (string, error) {
	var nodes []packedNode
	var add func(node *rules.Node, parent int)
	add = func(node *rules.Node, parent int) {
		own := len(nodes)
		nodes = append(nodes, packedNode{own - parent - 1, node.By, node.Move, node.Mark, node.Comment})
		for _, next := range node.Next {
			add(next, own)
		}
	}
	add(cmp.Or(root, &rules.Node{}), -1)
	text, err := json.Marshal(nodes)
	if err != nil {
		return "", err
	}
	if len(nodes)-1 > mostMoves || len(text) > mostUnpacked {
		return "", errTooLarge
	}
	var deflated bytes.Buffer
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	w.Reset(&deflated)
	_, err = w.Write(text)
	if err := errors.Join(err, w.Close()); err != nil {
		return "", err
	}
	if base64.RawURLEncoding.EncodedLen(deflated.Len()) > mostPacked {
		return "", errTooLarge
	}
	return base64.RawURLEncoding.EncodeToString(deflated.Bytes()), nil
}

func unpack(packed string) (*rules.Node, error) {
	if packed == "" {
		return &rules.Node{}, nil
	}
	inflated := flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, bytes.NewBufferString(packed)))
	var list []packedNode
	if json.NewDecoder(io.LimitReader(inflated, mostUnpacked)).Decode(&list) != nil || len(list) == 0 {
		return nil, errDamaged
	}
	if len(list)-1 > mostMoves {
		return nil, errTooLarge
	}
	nodes := []*rules.Node{{Comment: list[0].Comment}}
	for _, n := range list[1:] {
		if n.Skip < 0 || n.Skip >= len(nodes) || len(n.Mark) > 2 {
			return nil, errDamaged
		}
		nodes = append(nodes, nodes[len(nodes)-1-n.Skip].Add(rules.Node{By: n.By, Move: n.Move, Mark: n.Mark, Comment: n.Comment}))
	}
	return nodes[0], nil
}

// Line returns a tree of some moves alone, with the coach's remarks on them, which may be nil: a
// mistake is marked, and has the better move as a variation.
func Line(moves []rules.Move, remarks []rules.Remark) *rules.Node {
	root := &rules.Node{}
	last := root
	for i, move := range moves {
		parent := last
		last = parent.Add(rules.Node{By: move.By, Move: move.Text})
		if i < len(remarks) && remarks[i].Better != "" {
			if last.Mark = mistakeMark; remarks[i].Blunder {
				last.Mark = blunderMark
			}
			parent.Add(rules.Node{By: move.By, Move: remarks[i].Better, Mark: goodMark})
		}
	}
	return root
}
