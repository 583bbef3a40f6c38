// Package shelf searches the user's highlights, and the passages of many papers at once. It does no I/O.
//
// Hundreds of papers have too many words to stem for each query. So a plain scan for the
// beginnings of the query's words picks the candidates, and package rank orders only those.
package shelf

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	candidates = 600
	// The scan knows how rare a word is in all the papers, which rank cannot tell from the candidates.
	scanWeight = 1
	// phraseShare is what the query's words in a row add to having them all.
	phraseShare = 0.5
)

// Hit is a passage, and the version of the paper that has it.
type Hit struct {
	Paper *arxiv.Paper
	fulltext.Passage
}

// Sentence is the part of the passage that best fits a query.
func (h Hit) Sentence(query string) string {
	parts := words.Sentences(h.Text)
	if h.Kind == fulltext.Table || h.Kind == fulltext.Listing {
		parts = strings.Split(h.Text, "\n")
	}
	if len(parts) == 0 {
		return ""
	}
	return strings.TrimSpace(rank.Closest(parts, query)[0])
}

// Shelf is safe for concurrent use.
type Shelf struct {
	Papers   int
	passages []Hit
	folded   string // of all passages, each after a line feed
	starts   []int  // of each passage in folded
}

// New prepares texts for any number of searches.
func New(texts []*fulltext.Text) *Shelf {
	s := &Shelf{Papers: len(texts)}
	size := 0
	for _, text := range texts {
		for _, p := range text.Passages {
			s.passages = append(s.passages, Hit{&text.Paper, p})
			size += len(p.Text) + 1
		}
	}
	folded := make([]byte, 0, size)
	for _, p := range s.passages {
		s.starts = append(s.starts, len(folded))
		folded = appendFolded(append(folded, '\n'), p.Text)
	}
	s.folded = string(folded)
	return s
}

// Find returns up to limit passages that have words of the query, the best first.
func (s *Shelf) Find(query string, limit int) (found []Hit) {
	scanned := s.scan(query)
	var best []int
	for i, score := range scanned {
		if score > 0 {
			best = append(best, i)
		}
	}
	sort.SliceStable(best, func(a, b int) bool { return scanned[best[a]] > scanned[best[b]] })
	best = best[:min(len(best), max(candidates, limit))]

	var reader rank.Reader
	texts, signal := make([]rank.Text, len(best)), rank.Signal{Weight: scanWeight}
	for i, at := range best {
		texts[i] = reader.Read(s.passages[at].Section, s.passages[at].Text)
		signal.Values = append(signal.Values, scanned[at])
	}
	scores := rank.Query{Text: query, Signals: []rank.Signal{signal}}.Scores(texts)
	order := rank.Order(scores)
	if slices.ContainsFunc(scores, func(s rank.Score) bool { return s.Matches }) {
		// Otherwise the query is the beginning of a word, as it is while it is typed.
		order = slices.DeleteFunc(order, func(i int) bool { return !scores[i].Matches })
	}
	for _, i := range order[:min(len(order), limit)] {
		found = append(found, s.passages[best[i]])
	}
	return found
}

// scan gives each passage the summed rarity of the query's words that it has.
func (s *Shelf) scan(query string) []float64 {
	scores, total := make([]float64, len(s.passages)), 0.0
	for _, root := range rootsOf(query) {
		having := s.having(root)
		rarity := math.Log(1 + float64(len(scores))/float64(len(having)+1))
		total += rarity
		for _, i := range having {
			scores[i] += rarity
		}
	}
	if phrase := strings.Join(words.Split(query), " "); strings.Contains(phrase, " ") {
		for _, i := range s.having(phrase) {
			scores[i] += phraseShare * total
		}
	}
	return scores
}

// having lists the passages in which a word begins with root.
func (s *Shelf) having(root string) (indices []int) {
	for at := indexOfWord(s.folded, root, 0); at >= 0; {
		next := sort.SearchInts(s.starts, at+1)
		indices = append(indices, next-1)
		if next == len(s.starts) {
			break
		}
		at = indexOfWord(s.folded, root, s.starts[next])
	}
	return indices
}
