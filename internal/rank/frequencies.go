package rank

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/papersift/papersift/internal/text/words"
)

// frequencies is written by scripts/wordfreq, from 112,000 arXiv abstracts that are mostly on machine learning.
//
//go:embed frequencies.txt
var frequencies string

const (
	papersCounted = 10_000
	unlistedCount = 5 // half of the least that is listed
)

// entry is what the table knows of a stem.
type entry struct {
	papers  int
	related string // stems, separated by spaces
}

var table = sync.OnceValue(func() map[string]entry {
	table := map[string]entry{}
	for line := range strings.Lines(frequencies) {
		stem, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		count, related, _ := strings.Cut(rest, " ")
		papers, _ := strconv.Atoi(count)
		table[stem] = entry{papers, related}
	}
	return table
})

func share(stem string) float64 {
	return float64(max(table()[stem].papers, unlistedCount)) / papersCounted
}

// Rarity returns a folded word's inverse document frequency in arXiv's abstracts:
// 0 for "the", under 1 for "model", and 7.6 for a word in fewer than one in 1,000.
func Rarity(word string) float64 { return -math.Log(share(words.Stem(word))) }

// IsKnown reports whether a folded word is in at least one abstract in 1,000.
func IsKnown(word string) bool { return table()[words.Stem(word)].papers > 0 }

// termOf weighs a word before anything is known of the texts. Abstracts seldom say "you", "could"
// or "hurts", so the table alone would take the way that a question is put for its subject.
func termOf(word string) term {
	t := term{word: word, stem: words.Stem(word), isTopical: words.IsTopical(word)}
	// A question's rarest words are often the asker's own, so rarity counts for less than in plain BM25.
	t.weight = math.Sqrt(-math.Log(share(t.stem)))
	if words.IsFunction(word) {
		t.weight *= functionWeight
	} else if words.IsGeneric(word) {
		t.weight *= genericWeight
	}
	return t
}

// Specificity is the factor for a word that only some of the texts at hand have.
// It corrects the table for a library, or a paper, on a subject of its own.
func Specificity(having, all int) float64 {
	return math.Sqrt(math.Log(1 + float64(all+1)/float64(having+1)))
}
