package store

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// FTS5's bm25 costs microseconds for each match, and any word of a question
// matches half the library. So lists of row numbers, which are cheap, pick a
// few candidates, and only those are read and scored in full.
const (
	// MaxCandidates is the most papers that Candidates returns.
	MaxCandidates = 150
	maxTerms      = 24
	titleBonus    = 0.5
	// The rarest words of a question are often the asker's own, so rarity counts for less than in BM25.
	rarityPower = 0.75
)

// rowsMatching returns the row numbers of the papers that match, in ascending order.
func (s *Store) rowsMatching(ctx context.Context, match string) ([]int, error) {
	return s.rowList(ctx, `SELECT group_concat(rowid) FROM papers_fts WHERE papers_fts MATCH ?`, match)
}

// rowList reads a list as one string, which is many times quicker than a row for each number.
func (s *Store) rowList(ctx context.Context, query string, args ...any) ([]int, error) {
	lists, err := read(ctx, s, scanValue[sql.NullString], query, args...)
	if err != nil || !lists[0].Valid {
		return nil, err
	}
	rows := make([]int, 0, strings.Count(lists[0].String, ",")+1)
	for number := range strings.SplitSeq(lists[0].String, ",") {
		row, _ := strconv.Atoi(number)
		rows = append(rows, row)
	}
	return rows, nil
}

func (s *Store) recordsAt(ctx context.Context, rows []int) ([]Record, error) {
	return read(
		ctx,
		s,
		scanRecord,
		`SELECT `+recordColumns+` FROM json_each(?) AS wanted CROSS JOIN papers AS p ON p.n = wanted.value`,
		asJSON(append([]int{}, rows...)),
	)
}

// AnyHasAll reports whether some paper has every one of the words.
func (s *Store) AnyHasAll(ctx context.Context, terms []string) (bool, error) {
	quoted := make([]string, len(terms))
	for i, term := range terms {
		quoted[i] = ftsString(term)
	}
	n, err := s.count(ctx, `SELECT EXISTS (SELECT 1 FROM papers_fts WHERE papers_fts MATCH ?)`, strings.Join(quoted, " AND "))
	return n > 0, err
}

// Rarity is the inverse document frequency of each word that the library has.
func (s *Store) Rarity(ctx context.Context, terms []string) (map[string]float64, error) {
	size, err := s.count(ctx, `SELECT coalesce(max(n), 0) FROM papers`)
	rarity := map[string]float64{}
	for _, term := range terms {
		var n int
		if err == nil {
			n, err = s.count(ctx, `SELECT count(*) FROM papers_fts WHERE papers_fts MATCH ?`, ftsString(term))
		}
		if n > 1 {
			rarity[term] = inverseFrequency(n, size)
		}
	}
	return rarity, err
}

func inverseFrequency(matches, size int) float64 {
	return math.Log(1 + (float64(size-matches)+0.5)/(float64(matches)+0.5))
}

// Ranking asks for the best matches for any of some words.
type Ranking struct {
	Terms   []string // folded words
	Title   string   // a paper with this title is sure to be among them
	Field   string   // all, ti or abs
	Filters []arxiv.Expr
}

// Candidates returns up to MaxCandidates papers, the best first.
func (s *Store) Candidates(ctx context.Context, r Ranking) ([]arxiv.Paper, error) {
	size, err := s.count(ctx, `SELECT coalesce(max(n), 0) FROM papers`)
	if err != nil {
		return nil, err
	}
	present := make([]float32, size+1)
	bonus := make([]float32, size+1)
	rarity := map[string]float64{}
	credit := func(scores []float32, match string, weight func(matches int) float64) {
		var rows []int
		if err == nil {
			rows, err = s.rowsMatching(ctx, match)
		}
		w := float32(weight(len(rows)))
		for _, row := range rows {
			if row <= size { // another process may be adding papers
				scores[row] += w
			}
		}
	}
	column := ftsColumns[r.Field]
	for _, term := range r.Terms[:min(len(r.Terms), maxTerms)] {
		credit(present, column+ftsString(term), func(n int) float64 {
			rarity[term] = math.Pow(inverseFrequency(n, size), rarityPower)
			return rarity[term]
		})
		if r.Field == "all" && rarity[term] > 1.5 {
			credit(bonus, "title : "+ftsString(term), func(int) float64 { return titleBonus * rarity[term] })
		}
	}
	if err != nil {
		return nil, err
	}
	exact, err := s.rowsTitled(ctx, r.Title)
	if err != nil {
		return nil, err
	}
	for _, row := range exact {
		if row <= size {
			present[row] *= 2
		}
	}
	candidates, err := s.bestRows(ctx, r.Filters, size, func(row int) float32 { return present[row] + bonus[row] })
	if err != nil {
		return nil, err
	}
	records, err := s.recordsAt(ctx, candidates)
	scores := map[int64]float64{}
	scorer := newTextScorer(rarity)
	for _, record := range records {
		scores[record.row] = scorer.score(record.Title+" "+record.Abstract) + float64(bonus[record.row])
	}
	slices.SortStableFunc(records, func(a, b Record) int { return cmp.Compare(scores[b.row], scores[a.row]) })
	return papersOf(records), err
}

func papersOf(records []Record) []arxiv.Paper {
	papers := make([]arxiv.Paper, len(records))
	for i, record := range records {
		papers[i] = record.Paper
	}
	return papers
}

// bestRows returns the MaxCandidates rows that score highest, of those that score at all and pass the filters.
func (s *Store) bestRows(ctx context.Context, filters []arxiv.Expr, size int, score func(row int) float32) ([]int, error) {
	var best []int
	floor := float32(0)
	trim := func() {
		slices.SortFunc(best, func(a, b int) int { return cmp.Or(cmp.Compare(score(b), score(a)), b-a) })
		if len(best) > MaxCandidates {
			best, floor = best[:MaxCandidates], score(best[MaxCandidates-1])
		}
	}
	consider := func(row int) {
		if row <= size && score(row) > floor {
			best = append(best, row)
			if len(best) > 4*MaxCandidates {
				trim()
			}
		}
	}
	if len(filters) == 0 {
		for row := size; row > 0; row-- {
			consider(row)
		}
	} else {
		var f filter
		f.require(arxiv.All(filters...))
		from, args := f.source(true)
		allowed, err := s.rowList(ctx, `SELECT group_concat(p.n) `+from, args...)
		if err != nil {
			return nil, err
		}
		for _, row := range allowed {
			consider(row)
		}
	}
	trim()
	return best, nil
}

// textScorer is BM25 over stems.
type textScorer struct {
	weights  map[string]float64
	openings map[string]bool // of the stems, so that most words need no stemming
	stems    map[string]string
}

func newTextScorer(rarity map[string]float64) textScorer {
	t := textScorer{map[string]float64{}, map[string]bool{}, map[string]string{}}
	for term, weight := range rarity {
		t.weights[words.Stem(term)] = weight
		t.openings[term[:min(len(term), 3)]] = true
	}
	return t
}

func (t textScorer) score(text string) float64 {
	const k1, b, usualLength = 2.5, 0.75, 180
	all, counts := words.Split(text), map[string]float64{}
	for _, word := range all {
		if t.openings[word[:min(len(word), 3)]] {
			if t.stems[word] == "" {
				t.stems[word] = words.Stem(word)
			}
			counts[t.stems[word]]++
		}
	}
	total := 0.0
	for _, stem := range slices.Sorted(maps.Keys(counts)) { // a fixed order gives a fixed sum, and so stable pages
		total += t.weights[stem] * counts[stem] * (k1 + 1) / (counts[stem] + k1*(1-b+b*float64(len(all))/usualLength))
	}
	return total
}
