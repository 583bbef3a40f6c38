package store

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/rank"
)

// MaxCandidates is how many papers are ranked, from the library or from arXiv.
const MaxCandidates = 200

// rowsMatching returns the row numbers of the papers that match, in ascending order.
func (s *Store) rowsMatching(ctx context.Context, match string) ([]int, error) {
	return s.rowList(ctx, `SELECT group_concat(rowid) FROM papers_fts WHERE papers_fts MATCH ?`, match)
}

// rowList reads a list as one string, which is many times quicker than a row for each number.
func (s *Store) rowList(ctx context.Context, query string, args ...any) ([]int, error) {
	list, err := readValue[sql.NullString](ctx, s, query, args...)
	if err != nil || !list.Valid {
		return nil, err
	}
	rows := make([]int, 0, strings.Count(list.String, ",")+1)
	for number := range strings.SplitSeq(list.String, ",") {
		row, _ := strconv.Atoi(number)
		rows = append(rows, row)
	}
	return rows, nil
}

func (s *Store) papersAt(ctx context.Context, rows []int) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper,
		`SELECT `+recordColumns+` FROM json_each(?) AS wanted CROSS JOIN papers AS p ON p.n = wanted.value`, asJSON(append([]int{}, rows...)))
}

// AnyHasAll reports whether some paper has every one of the words.
func (s *Store) AnyHasAll(ctx context.Context, terms []string) (bool, error) {
	quoted := make([]string, len(terms))
	for i, term := range terms {
		quoted[i] = ftsString(term)
	}
	return readValue[bool](ctx, s, `SELECT EXISTS (SELECT 1 FROM papers_fts WHERE papers_fts MATCH ?)`, strings.Join(quoted, " AND "))
}

// Lookup asks for the papers that have most of some words.
type Lookup struct {
	Keywords []rank.Keyword // the weightiest first
	Title    string         // a paper with this title is sure to be among them
	Field    string         // all, ti or abs
	Filters  []arxiv.Expr
	Limit    int // MaxCandidates if 0
}

// Candidates returns papers for package rank to order, the likeliest first. FTS5's own bm25
// costs microseconds for each match, and any word of a question matches half the library.
// So it adds up the weights of the words that each paper has, from lists of row numbers, which are cheap.
func (s *Store) Candidates(ctx context.Context, l Lookup) ([]arxiv.Paper, error) {
	size, err := readValue[int](ctx, s, `SELECT coalesce(max(n), 0) FROM papers`)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, size+1)
	credit := func(rows []int, weight float64) {
		for _, row := range rows {
			if row <= size { // another process may be adding papers
				scores[row] += weight
			}
		}
	}
	// The longest lists cost the most and say the least, so a large library reads only so many rows.
	budget := max(size*3/2, 20_000)
	for _, k := range l.Keywords {
		if expected := float64(size) * math.Exp(-rank.Rarity(k.Word)); expected > float64(budget) {
			continue
		}
		rows, err := s.rowsMatching(ctx, ftsColumns[l.Field]+ftsString(k.Word))
		if err != nil {
			return nil, err
		}
		budget -= len(rows)
		weight := k.Weight * rank.Specificity(len(rows), size)
		credit(rows, weight)
		if l.Field == "all" {
			if rows, err = s.rowsMatching(ctx, "title : "+ftsString(k.Word)); err != nil {
				return nil, err
			}
			credit(rows, weight)
		}
	}
	titled, err := s.rowsTitled(ctx, l.Title)
	if err != nil {
		return nil, err
	}
	if l.Field != "abs" {
		credit(titled, 1)
	}
	best, err := s.bestRows(ctx, l.Filters, scores, cmp.Or(l.Limit, MaxCandidates))
	if err != nil {
		return nil, err
	}
	return s.papersAt(ctx, best)
}

// bestRows returns up to limit rows that score highest, of those that score at all and pass the filters.
func (s *Store) bestRows(ctx context.Context, filters []arxiv.Expr, scores []float64, limit int) ([]int, error) {
	var best []int
	floor := 0.0
	trim := func() {
		slices.SortFunc(best, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), b-a) })
		if len(best) > limit {
			best, floor = best[:limit], scores[best[limit-1]]
		}
	}
	consider := func(row int) {
		if row < len(scores) && scores[row] > floor {
			best = append(best, row)
			if len(best) > 4*limit {
				trim()
			}
		}
	}
	if len(filters) == 0 {
		for row := len(scores) - 1; row > 0; row-- {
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
