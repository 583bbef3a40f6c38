package words

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"
)

// frequencies is written by scripts/wordfreq, from 112,000 arXiv abstracts that are mostly on machine learning.
//
//go:embed frequencies.txt
var frequencies string

const (
	papersCounted = 10_000
	unlistedShare = 5 // half of the least that is listed
)

var shares = sync.OnceValue(func() map[string]int {
	table := map[string]int{}
	for line := range strings.Lines(frequencies) {
		stem, count, _ := strings.Cut(strings.TrimSpace(line), " ")
		table[stem], _ = strconv.Atoi(count)
	}
	return table
})

// Rarity returns a folded word's inverse document frequency in research abstracts:
// 0 for "the", under 1 for "model", and 7.6 for a word in fewer than one in 1,000.
func Rarity(word string) float64 {
	return math.Log(papersCounted / float64(max(shares()[Stem(word)], unlistedShare)))
}
