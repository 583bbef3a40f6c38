package sources

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// How many results a look-up gives.
const (
	DefaultLimit = 5
	MaxLimit     = 20
)

const maxQueryChars = 2000

// Query is a look-up. Its parts are ANDed, and each is optional.
type Query struct {
	Text  string `json:"query"`
	URL   string `json:"url"`
	Area  string `json:"area"`
	Layer string `json:"layer"`
	Limit int    `json:"limit"`
}

// Result is the best matches, and how many there were in all.
type Result struct {
	Sources []Source `json:"sources"`
	Total   int      `json:"total"`
}

// posting says how much a term tells of one source.
type posting struct {
	source int
	weight float64
}

func terms(text string) map[string]bool {
	return words.Stems(strings.NewReplacer("c++", "cpp ", "c#", "csharp ").Replace(strings.ToLower(text)))
}

// indexTerms weighs a term by its rarity, and more if it names the source.
func indexTerms(entries []Source) map[string][]posting {
	index := map[string][]posting{}
	for i, s := range entries {
		naming := terms(s.ID + " " + s.Name)
		for term := range terms(s.ID + " " + s.Name + " " + s.Kind + " " + strings.Join(s.Keywords, " ")) {
			p := posting{i, 1}
			if naming[term] {
				p.weight = 1.25
			}
			index[term] = append(index[term], p)
		}
	}
	for _, postings := range index {
		rarity := math.Log(1 + float64(len(entries))/float64(len(postings)))
		for i := range postings {
			postings[i].weight *= rarity * rarity // so that one rare word outweighs two common ones
		}
	}
	return index
}

func (r *Registry) scores(text string) []float64 {
	scores := make([]float64, len(r.sources))
	// A fixed order of addition keeps equal scores equal.
	for _, term := range slices.Sorted(maps.Keys(terms(text))) {
		for _, p := range r.terms()[term] {
			scores[p.source] += p.weight
		}
	}
	return scores
}

func (q *Query) normalise() (err error) {
	q.Text = strings.TrimSpace(q.Text)
	q.URL = strings.TrimSpace(q.URL)
	q.Layer = strings.ToLower(strings.TrimSpace(q.Layer))
	if q.URL == "" && !strings.Contains(q.Text, " ") && (strings.Contains(q.Text, "://") || isDOI(strings.TrimPrefix(q.Text, "doi:"))) {
		q.Text, q.URL = "", q.Text
	}
	if _, _, ok := splitAddress(q.URL); !ok && q.URL != "" {
		return fmt.Errorf("url is %q, and must be a web address or a DOI", words.Shorten(q.URL, 80))
	}
	if utf8.RuneCountInString(q.Text) > maxQueryChars {
		return fmt.Errorf("the query is over the limit of %d characters: keep the words that matter", maxQueryChars)
	}
	if q.Limit < 0 {
		return fmt.Errorf("limit is %d, and must be from 1 to %d", q.Limit, MaxLimit)
	}
	q.Limit = min(cmp.Or(q.Limit, DefaultLimit), MaxLimit)
	if q.Area != "" {
		q.Area, err = canonicalArea(q.Area)
		if err != nil {
			return err
		}
	}
	if q.Layer != "" {
		return oneOf("layer", q.Layer, Layers)
	}
	return nil
}

// Find returns the sources that fit, by relevance and then by tier. An address
// has one source at most, so keywords given with it are not used.
func (r *Registry) Find(q Query) (Result, error) {
	if err := q.normalise(); err != nil {
		return Result{}, fault.Mark(fault.Input, err)
	}
	scores, owner := r.scores(q.Text), r.locate(q.URL)
	var hits []int
	for i, s := range r.sources {
		fits := q.Text == "" || scores[i] > 0
		if q.URL != "" {
			fits = i == owner
		}
		if fits && (q.Area == "" || slices.Contains(s.Areas, q.Area)) && (q.Layer == "" || s.Layer == q.Layer) {
			hits = append(hits, i)
		}
	}
	slices.SortStableFunc(hits, func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(r.sources[a].Tier, r.sources[b].Tier))
	})
	result := Result{Sources: []Source{}, Total: len(hits)}
	for _, i := range hits[:min(len(hits), q.Limit)] {
		result.Sources = append(result.Sources, r.sources[i])
	}
	return result, nil
}
