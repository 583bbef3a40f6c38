// Tagger trains the weights that package tagger embeds. It needs Pandoc, BibTeX and Debian's CSL styles.
//
//	go run ./scripts/tagger -data ../shared/data
//
// It learns from references that people printed, from real records in CSL and BibTeX styles, and
// from the layouts and prose of layouts.txt. It never sees a title or a style that testkit.HeldOut names.
package main

import (
	"bytes"
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/papersift/papersift/internal/verify/tagger"
)

var (
	dataDir = flag.String("data", "../shared/data", "the folder of the real data")
	output  = flag.String("o", "internal/verify/tagger/weights.gob", "where to write the weights")
	seed    = flag.Uint64("seed", 1, "for every random choice")
	printed = flag.String("printed", "", "a folder in which to keep what the styles print, for the next run")
	tuning  = flag.Bool("tune", false, "leave out another fifth of the printed references, and list the misses in it")
)

// How many examples each source gives.
const (
	printedCopies = 8 // of each reference that a person printed
	cslStyles     = 400
	citedInEach   = 30
	layoutCount   = 100_000
)

func main() {
	flag.Parse()
	c := loadCorpus()
	var spared []document
	if *tuning {
		spared, c.strings = c.strings[:len(c.strings)/5], c.strings[len(c.strings)/5:]
	}
	g := newGrammar(c, randomFor(1))
	examples := slices.Concat(
		labelled("printed by people", g.varied(c.strings)),
		labelled("in CSL styles", inCSLStyles(c, randomFor(2))),
		labelled("in BibTeX styles", inBibTeXStyles(c, randomFor(3))),
		labelled("in layouts and prose", g.documents(layoutCount)),
	)
	var weights bytes.Buffer
	check(tagger.Train(examples, randomFor(4)).Save(&weights))
	check(os.WriteFile(*output, weights.Bytes(), 0o644))
	log.Printf("wrote %d bytes to %s", weights.Len(), *output)
	if *tuning {
		listMisses(must(tagger.Load(&weights)), labelled("spared", spared))
	}
}

// randomFor keeps a change to one source from changing the others.
func randomFor(source uint64) *rand.Rand { return rand.New(rand.NewPCG(*seed, source)) }

func listMisses(model *tagger.Model, examples []tagger.Example) {
	misses := 0
	examples = slices.DeleteFunc(examples, func(e tagger.Example) bool {
		lacks := func(label tagger.Label) bool { return !slices.Contains(e.Labels, tagger.AnyOf(label)) }
		return slices.ContainsFunc([]tagger.Label{tagger.Author, tagger.Title, tagger.Venue, tagger.Date}, lacks)
	})
	for _, e := range examples {
		var want, got tagger.Range
		for i, word := range tagger.Words(e.Text) {
			if e.Labels[i] == tagger.AnyOf(tagger.Title) {
				if want.End == 0 {
					want.Start = word.Start
				}
				want.End = word.End
			}
		}
		if titles := model.Read(e.Input).Titles; len(titles) > 0 {
			got = titles[0].Range
		}
		if got != want {
			misses++
			log.Printf("%q\n  read %q\n  want %q", e.Text, got.Of(e.Text), want.Of(e.Text))
		}
	}
	log.Printf("%d of %d titles missed, of papers with an author, a venue and a date", misses, len(examples))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func pick[T any](random *rand.Rand, all []T) T { return all[random.IntN(len(all))] }
