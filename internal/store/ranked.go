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
func (tx *txn) rowsMatching(match string) []int {
	return tx.rowList(`SELECT group_concat(rowid) FROM papers_fts WHERE papers_fts MATCH ?`, match)
}

// rowList reads row numbers from one string, which is many times quicker than a row for each number.
func (tx *txn) rowList(query string, args ...any) []int {
	list := valueOf[sql.NullString](tx, query, args...)
	if !list.Valid {
		return nil
	}
	rows := make([]int, 0, strings.Count(list.String, ",")+1)
	for number := range strings.SplitSeq(list.String, ",") {
		row, _ := strconv.Atoi(number)
		rows = append(rows, row)
	}
	return rows
}

func (tx *txn) papersAt(rows []int) []arxiv.Paper {
	if len(rows) == 0 {
		return nil
	}
	return collect(tx, scanPaper, `SELECT `+recordColumns+` FROM json_each(?) AS wanted CROSS JOIN papers AS p ON p.n = wanted.value`, asJSON(rows))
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
	// Public answers as if the library had only the papers with an arXiv id or a DOI.
	Public bool
}

// Candidates returns papers for package rank to order, the likeliest first. FTS5's own bm25
// costs microseconds for each match, and any word of a question matches half the library.
// So it adds up the weights of the words that each paper has, from lists of row numbers, which are cheap.
func (s *Store) Candidates(ctx context.Context, l Lookup) ([]arxiv.Paper, error) {
	return view(ctx, s, func(tx *txn) []arxiv.Paper { return tx.candidates(l) })
}

func (tx *txn) candidates(l Lookup) []arxiv.Paper {
	last := valueOf[int](tx, `SELECT coalesce(max(n), 0) FROM papers`)
	hidden := map[int]bool{}
	if l.Public {
		for _, row := range tx.rowList(`SELECT group_concat(n) FROM papers WHERE id GLOB 'ref:*'`) {
			hidden[row] = true
		}
	}
	size, scores := last-len(hidden), make([]float64, last+1)
	matching := func(match string) []int {
		return slices.DeleteFunc(tx.rowsMatching(match), func(row int) bool { return hidden[row] })
	}
	credit := func(rows []int, weight float64) {
		for _, row := range rows {
			if row <= last { // another process may be adding papers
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
		rows := matching(ftsColumns[l.Field] + ftsString(k.Word))
		budget -= len(rows)
		weight := k.Weight * rank.Specificity(len(rows), size)
		credit(rows, weight)
		if l.Field == "all" {
			credit(matching("title : "+ftsString(k.Word)), weight)
		}
	}
	if l.Field != "abs" {
		credit(tx.rowsTitled(l.Title), 1)
	}
	return tx.papersAt(tx.bestRows(l.Filters, scores, cmp.Or(l.Limit, MaxCandidates)))
}

// bestRows returns up to limit rows that score highest, of those that score at all and pass the filters.
func (tx *txn) bestRows(filters []arxiv.Expr, scores []float64, limit int) []int {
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
		for _, row := range tx.rowList(`SELECT group_concat(p.n) `+from, args...) {
			consider(row)
		}
	}
	trim()
	return best
}
