package store

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Search answers a request from the library, reading it as arXiv would.
// By relevance, a paper whose title is the text comes first.
func (s *Store) Search(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
	return view(ctx, s, func(tx *txn) arxiv.Page { return tx.search(r) })
}

func (tx *txn) search(r arxiv.Request) arxiv.Page {
	var f filter
	f.require(r.Expr)
	from, args := f.source(r.Sort != "relevance")
	var total int
	var exact []int
	if r.Sort == "relevance" && len(f.match) > 0 {
		rows := tx.rowList(`SELECT group_concat(papers_fts.rowid) `+from, args...)
		if len(rows) > 1 {
			exact = tx.rowsTitled(leadingText(r.Expr))
		}
		if len(rows) > maxScored {
			return tx.searchBroad(r, strings.Join(f.match, " AND "), rows, exact)
		}
		total = len(rows)
	} else {
		total = valueOf[int](tx, `SELECT count(*) `+from, args...)
	}
	if total <= r.Offset {
		return arxiv.Page{Total: total}
	}

	row, key := "p.n", "p.submitted"
	if r.Sort == "updated" {
		key = "max(p.updated, p.submitted)"
	} else if r.Sort == "relevance" && len(f.match) > 0 {
		row = "papers_fts.rowid"
		key = "1e9 * (papers_fts.rowid IN (SELECT value FROM json_each('" + asJSON(paper.List(exact)) + "'))) - bm25(papers_fts, 4, 1, 1, 0.5, 0.5)"
	}
	direction := " DESC"
	if r.Order == "ascending" {
		direction = " ASC"
	}
	// Rows are chosen before they are read, so that abstracts are not sorted.
	papers := collect(tx, scanPaper, `SELECT `+recordColumns+` FROM (
			SELECT `+row+` AS n, `+key+` AS key `+from+` ORDER BY 2`+direction+`, 1`+direction+` LIMIT ? OFFSET ?
		) AS chosen CROSS JOIN papers AS p ON p.n = chosen.n ORDER BY chosen.key`+direction+`, p.n`+direction,
		append(args, r.Limit, r.Offset)...)
	return arxiv.Page{Total: total, Papers: papers}
}

// leadingText is the word or phrase that a query looks for in titles first, or "".
func leadingText(e arxiv.Expr) string {
	switch {
	case e.Op == arxiv.And, e.Op == arxiv.Or:
		return leadingText(e.Args[0])
	case e.Op == "" && (e.Field == "all" || e.Field == "ti"):
		return e.Value
	}
	return ""
}

// Titled returns the papers whose whole title is text, apart from case and punctuation.
func (s *Store) Titled(ctx context.Context, text string) ([]arxiv.Paper, error) {
	return view(ctx, s, func(tx *txn) []arxiv.Paper { return tx.papersAt(tx.rowsTitled(text)) })
}

// rowsTitled returns the row numbers of the papers whose whole title is text.
func (tx *txn) rowsTitled(text string) []int {
	if len(words.Split(text)) == 0 {
		return nil
	}
	const punctuation = 16 // that the title may have besides
	records := collect(tx, scanRecord, `SELECT `+recordColumns+` FROM papers_fts CROSS JOIN papers AS p ON p.n = papers_fts.rowid
		WHERE papers_fts MATCH ? AND length(p.title) <= ?`, "title : ^"+ftsString(words.Clean(text)), len(text)+punctuation)
	var rows []int
	for _, r := range records {
		if words.Spaced(r.Title) == words.Spaced(text) {
			rows = append(rows, int(r.row))
		}
	}
	return rows
}

// maxScored is the most matches that are worth ordering by BM25, which costs microseconds for each.
const maxScored = 1500

// searchBroad orders the matches of a broad search more coarsely: the exact titles, those
// that match in the title and the rest, and within each group the latest stored first.
func (tx *txn) searchBroad(r arxiv.Request, match string, rows, exact []int) arxiv.Page {
	titled := tx.rowsMatching("title : (" + match + ")")
	var first, second, rest []int
	for _, row := range slices.Backward(rows) {
		switch _, inTitle := slices.BinarySearch(titled, row); {
		case slices.Contains(exact, row):
			first = append(first, row)
		case inTitle:
			second = append(second, row)
		default:
			rest = append(rest, row)
		}
	}
	rows = slices.Concat(first, second, rest)
	if r.Order == "ascending" {
		slices.Reverse(rows)
	}
	page := rows[min(r.Offset, len(rows)):]
	papers := tx.papersAt(page[:min(r.Limit, len(page))])
	return arxiv.Page{Total: len(rows), Papers: papers}
}

// Passing returns those of some ids whose papers pass every filter, in no order.
func (s *Store) Passing(ctx context.Context, ids []string, filters []arxiv.Expr) ([]string, error) {
	f := filter{where: []string{`p.id IN (SELECT value FROM json_each(?))`}, args: []any{asJSON(ids)}}
	f.require(arxiv.All(filters...))
	from, args := f.source(true)
	return read(ctx, s, scanValue[string], `SELECT p.id `+from, args...)
}

// source returns the FROM and WHERE clauses. It reads the papers table only if
// a condition needs it, or withPapers.
func (f filter) source(withPapers bool) (string, []any) {
	where := strings.Join(append([]string{"true"}, f.where...), " AND ")
	if len(f.match) == 0 {
		return `FROM papers AS p WHERE ` + where, f.args
	}
	from := `FROM papers_fts `
	if withPapers || len(f.where) > 0 {
		from += `CROSS JOIN papers AS p ON p.n = papers_fts.rowid `
	}
	return from + `WHERE papers_fts MATCH ? AND ` + where, append([]any{strings.Join(f.match, " AND ")}, f.args...)
}
