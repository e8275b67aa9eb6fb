package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/static"
)

const consolePage = "/host"

var (
	scriptTag = regexp.MustCompile(`<script[^>]* src="([^"]+)"`)
	// A block comment may name a module for its types.
	blockComment = regexp.MustCompile(`(?s)/\*\*.*?\*/`)
	importOf     = regexp.MustCompile("\\b(?:from|import)\\s*(\\(?)\\s*[\"'`](\\.[^\"'`]+)")
)

func scriptSizeExperiments() []experiment {
	return []experiment{{
		name: "script", against: own, needsQuizzes: true, measure: measureScript,
		rows: []row{
			{"Gzipped script of the heaviest page, as it opens", "kB", atMost(20)},
			{"The same with what it loads on demand", "kB", atMost(20)},
		},
	}}
}

func measureScript(ctx context.Context, t *trial) ([]float64, error) {
	s, err := t.start(ctx)
	if err != nil {
		return nil, err
	}
	// The pages, with the game that each shows.
	pages := map[string]string{"/": "", "/tv": "", "/poster": "", "/tournaments": "", consolePage: ""}
	for _, game := range catalog.Games() {
		r, err := openParlourRoom(ctx, s, &script{game: game.Name()})
		if err != nil {
			return nil, err
		}
		for _, page := range []string{"/games/" + game.Name(), "/games/" + game.Name() + "/replay", "/r/" + path.Base(r.(*parlourRoom).path)} {
			pages[page] = game.Name()
		}
		if _, ok := game.Quiz(); ok {
			var opened struct{ Code string }
			plan := fmt.Sprintf(`{"listed":false,"rounds":[{"game":%q}]}`, game.Name())
			if err := s.call(ctx, http.MethodPost, "/api/v1/quizzes", r.(*parlourRoom).tokens[0], plan, &opened); err != nil {
				return nil, err
			}
			pages["/q/"+opened.Code] = game.Name()
		}
	}
	figures, heaviest := make([]float64, 2), make([]string, 2)
	for page, game := range pages {
		for i, onDemand := range []bool{false, true} {
			w := scriptSizer{service: s, game: game, onDemand: onDemand, seen: map[string]bool{}}
			if err := w.page(ctx, page); err != nil {
				return nil, err
			}
			if kB := float64(w.bytes) / 1000; kB > figures[i] {
				figures[i], heaviest[i] = kB, page+" "+game
			}
		}
	}
	fmt.Fprintln(t.progress, "the heaviest pages:", strings.Join(heaviest, ", "))
	return figures, nil
}

// scriptSizer adds up the modules of one page, as they are served.
type scriptSizer struct {
	service *service
	game    string
	// onDemand includes what is imported by a call. The game's own module always is.
	onDemand bool

	seen  map[string]bool
	bytes int
}

func (w *scriptSizer) page(ctx context.Context, address string) error {
	header := http.Header{}
	if address == consolePage {
		header.Set("Authorization", "Bearer "+hostKey)
	}
	html, err := w.service.fetch(ctx, http.MethodGet, address, header, "")
	if err != nil {
		return err
	}
	tags := scriptTag.FindAllSubmatch(html, -1)
	if len(tags) == 0 {
		return fmt.Errorf("found no script in %s", address)
	}
	for _, tag := range tags {
		if err := w.module(ctx, path.Join("/", string(tag[1]))); err != nil { // every page has the root as its base
			return err
		}
	}
	if own := "js/games/" + w.game + ".js"; static.Has(own) {
		return w.module(ctx, static.Path(own))
	}
	return nil
}

func (w *scriptSizer) module(ctx context.Context, address string) error {
	if w.seen[address] {
		return nil
	}
	w.seen[address] = true
	served, err := w.service.fetch(ctx, http.MethodGet, address, http.Header{"Accept-Encoding": {"gzip"}}, "")
	if err != nil {
		return err
	}
	w.bytes += len(served)
	unzipped, err := gzip.NewReader(bytes.NewReader(served))
	if err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	source, err := io.ReadAll(unzipped)
	if err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	for _, found := range importOf.FindAllStringSubmatch(blockComment.ReplaceAllString(string(source), ""), -1) {
		name, wanted := found[2], found[1] == "" || w.onDemand
		if !wanted {
			continue
		}
		if err := w.module(ctx, path.Join(path.Dir(address), name)); err != nil {
			return err
		}
	}
	return nil
}
