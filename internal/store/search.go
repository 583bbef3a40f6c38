package store

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// Search answers a request from the library, reading it as arXiv would.
// By relevance, a paper whose title is the text comes first.
func (s *Store) Search(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
	var f filter
	f.require(r.Expr)
	from, args := f.source(r.Sort != "relevance")
	var total int
	var exact []int
	var err error
	if r.Sort == "relevance" && len(f.match) > 0 {
		var rows []int
		rows, err = s.rowList(ctx, `SELECT group_concat(papers_fts.rowid) `+from, args...)
		if err == nil && len(rows) > 1 {
			exact, err = s.rowsTitled(ctx, leadingText(r.Expr))
		}
		if err == nil && len(rows) > maxScored {
			return s.searchBroad(ctx, r, strings.Join(f.match, " AND "), rows, exact)
		}
		total = len(rows)
	} else {
		total, err = readValue[int](ctx, s, `SELECT count(*) `+from, args...)
	}
	if err != nil || total <= r.Offset {
		return arxiv.Page{Total: total}, err
	}

	row, key := "p.n", "p.submitted"
	if r.Sort == "updated" {
		key = "max(p.updated, p.submitted)"
	} else if r.Sort == "relevance" && len(f.match) > 0 {
		row = "papers_fts.rowid"
		key = "1e9 * (papers_fts.rowid IN (SELECT value FROM json_each('" + asJSON(append([]int{}, exact...)) + "'))) - bm25(papers_fts, 4, 1, 1, 0.5, 0.5)"
	}
	direction := " DESC"
	if r.Order == "ascending" {
		direction = " ASC"
	}
	// Rows are chosen before they are read, so that abstracts are not sorted.
	papers, err := read(ctx, s, scanPaper, `SELECT `+recordColumns+` FROM (
			SELECT `+row+` AS n, `+key+` AS key `+from+` ORDER BY 2`+direction+`, 1`+direction+` LIMIT ? OFFSET ?
		) AS chosen CROSS JOIN papers AS p ON p.n = chosen.n ORDER BY chosen.key`+direction+`, p.n`+direction,
		append(args, r.Limit, r.Offset)...)
	return arxiv.Page{Total: total, Papers: papers}, err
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

// rowsTitled returns the row numbers of the papers whose whole title is text.
func (s *Store) rowsTitled(ctx context.Context, text string) ([]int, error) {
	if len(words.Split(text)) == 0 {
		return nil, nil
	}
	const punctuation = 16 // that the title may have besides
	records, err := read(ctx, s, scanRecord, `SELECT `+recordColumns+` FROM papers_fts CROSS JOIN papers AS p ON p.n = papers_fts.rowid
		WHERE papers_fts MATCH ? AND length(p.title) <= ?`, "title : ^"+ftsString(words.Clean(text)), len(text)+punctuation)
	var rows []int
	for _, r := range records {
		if words.Spaced(r.Title) == words.Spaced(text) {
			rows = append(rows, int(r.row))
		}
	}
	return rows, err
}

// maxScored is the most matches that are worth ordering by BM25, which costs microseconds for each.
const maxScored = 1500

// searchBroad orders the matches of a broad search more coarsely: the exact titles, those
// that match in the title and the rest, and within each group the latest stored first.
func (s *Store) searchBroad(ctx context.Context, r arxiv.Request, match string, rows, exact []int) (arxiv.Page, error) {
	titled, err := s.rowsMatching(ctx, "title : ("+match+")")
	if err != nil {
		return arxiv.Page{}, err
	}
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
	papers, err := s.papersAt(ctx, page[:min(r.Limit, len(page))])
	return arxiv.Page{Total: len(rows), Papers: papers}, err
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
