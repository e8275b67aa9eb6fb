// Train makes the data that the hard draughts bot plays by. Run it in rules/draughts/internal:
//
//	go run ./train endings
//	go run ./train weights -variant international -games 2000 -rounds 20 -samples FILE
//	go run ./train openings -variant international
//
// The last prints the openings that self-play never starts from, as "parlour duel --openings" reads them.
//
// The shipped weights, one for the men in each block of 4×4 squares, come from self-play at about 1,500
// positions a move: 88,000 games in International, 58,000 in English and 103,000 in each of the others.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/parlour/parlour/rules/draughts/internal/engine"
	"github.com/parlour/parlour/rules/draughts/internal/tablebase"
)

type training struct {
	variant *engine.Variant
	// file keeps the samples, so that a later run goes on from them.
	file                      string
	games, rounds, work, keep int
}

func main() {
	var t training
	variant := flag.String("variant", engine.International.Name, "the kind of draughts")
	flag.StringVar(&t.file, "samples", "samples.bin", "the file that keeps the positions of earlier rounds")
	flag.IntVar(&t.games, "games", 2000, "how many games each round plays")
	flag.IntVar(&t.rounds, "rounds", 1, "how often to play and then fit")
	flag.IntVar(&t.work, "work", 1500, "the work after which the search for a move begins no further depth")
	flag.IntVar(&t.keep, "keep", 12_000_000, "how many of the latest positions count")
	if len(os.Args) < 2 {
		log.Fatal("say what to make: endings, weights or openings")
	}
	_ = flag.CommandLine.Parse(os.Args[2:]) // it exits on an error
	if t.variant = engine.Named(*variant); t.variant == nil {
		log.Fatalf("there is no variant %q", *variant)
	}
	var err error
	switch os.Args[1] {
	case "endings":
		err = writeEndings()
	case "weights":
		err = t.run()
	case "openings":
		for _, p := range heldOutOpenings(t.variant) {
			fmt.Println("fen=" + t.variant.FEN(p))
		}
	default:
		err = fmt.Errorf("%q is none of endings, weights and openings", os.Args[1])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func writeEndings() error {
	for _, v := range engine.Variants() {
		var file bytes.Buffer
		zipped := gzip.NewWriter(&file)
		_, err := zipped.Write(tablebase.Solve(v).Results)
		if err := errors.Join(err, zipped.Close(), os.WriteFile("tablebase/tables/"+v.Name+".gz", file.Bytes(), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// run plays each round with the weights that fit all rounds before it. The first knows only material.
func (t training) run() error {
	samples, err := readSamples(t.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for round := 0; ; round++ {
		patterns, loss := fit(t.variant, samples[max(0, len(samples)-t.keep):])
		log.Printf("%s: %d positions, error %.5f on games that were left out", t.variant.Name, len(samples), loss)
		if round == t.rounds {
			weights, err := binary.Append(nil, binary.LittleEndian, patterns.Weights)
			return errors.Join(err, os.WriteFile("evaluate/weights/"+t.variant.Name+".bin", weights, 0o644))
		}
		played := t.playRound(patterns, uint64(len(samples)))
		if err := appendSamples(t.file, played); err != nil {
			return err
		}
		samples = append(samples, played...)
	}
}
