package store

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// Add stores papers from a source other than the query API. They are
// searchable at once, and are fetched afresh when someone asks for them by id.
func (s *Store) Add(ctx context.Context, papers []arxiv.Paper) error {
	return s.write(ctx, func(tx *txn) { tx.savePapers(papers, time.Time{}) })
}

// merge combines a stored record with another of the same paper. The newer one
// leads, and the other fills its gaps.
func merge(stored, incoming Record) Record {
	age := incoming.Updated.Compare(stored.Updated)
	if incoming.Updated.IsZero() || stored.Updated.IsZero() {
		age = 0
	}
	numbered := incoming.ID.Version > 0 && stored.ID.Version > 0
	if numbered {
		age = cmp.Compare(incoming.ID.Version, stored.ID.Version)
	}
	fromAPI := !incoming.Fetched.IsZero()
	lead, other := stored, incoming
	// The API's text is the cleanest, so at a tie nothing else displaces it.
	if age > 0 || age == 0 && (fromAPI || stored.Fetched.IsZero() && incoming.ID.Version >= stored.ID.Version) || fromAPI && !numbered {
		lead, other = incoming, stored
	}
	lead.row = stored.row
	if fromAPI {
		lead.Fetched = incoming.Fetched
	}
	lead.Title = cmp.Or(lead.Title, other.Title)
	lead.Abstract = cmp.Or(lead.Abstract, other.Abstract)
	lead.JournalRef = cmp.Or(lead.JournalRef, other.JournalRef)
	lead.Published = cmp.Or(lead.Published, other.Published)
	lead.Authors = orList(lead.Authors, other.Authors, age == 0)
	lead.DOIs = orList(lead.DOIs, other.DOIs, age == 0)
	lead.Categories = orList(lead.Categories, other.Categories, age == 0 || !fromAPI)
	// A comment belongs to its version: when the API gives a later version
	// without one, an old withdrawal notice must not live on.
	if age == 0 || !numbered || lead.Fetched.IsZero() {
		lead.Comment = cmp.Or(lead.Comment, other.Comment)
	}
	if age == 0 {
		lead.Updated = cmp.Or(lead.Updated, other.Updated)
	}
	return lead
}

// orList prefers first unless it is empty or, where it may be partial, only the
// start of second. A later version can rightly have fewer authors.
func orList(first, second []string, mayBePartial bool) []string {
	if len(first) == 0 || mayBePartial && len(first) < len(second) && slices.Equal(first, second[:len(first)]) {
		return second
	}
	return first
}

// savePapers merges papers into the library and returns how many were new to
// it. fetched is zero unless they come from the query API.
func (tx *txn) savePapers(papers []arxiv.Paper, fetched time.Time) (added int) {
	if len(papers) == 0 {
		return 0
	}
	before := tx.records(BaseIDs(papers))
	after := make(map[string]Record, len(papers))
	for _, p := range papers {
		record := Record{Paper: p, Fetched: fetched}
		if known, ok := after[p.ID.Base]; ok {
			record = merge(known, record)
		} else if known, ok := before[p.ID.Base]; ok && p.ID.IsArxiv() {
			record = merge(known, record)
		} else {
			record.row = known.row // a record that is made from an entry replaces the last
		}
		after[p.ID.Base] = record
	}
	upsert, release := tx.inserter(`INSERT OR REPLACE INTO papers VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	defer release()
	var reindex, changed []Record
	for _, id := range slices.Sorted(maps.Keys(after)) {
		r := after[id]
		old, known := before[id]
		if known && reflect.DeepEqual(old, r) {
			continue
		}
		if known && old.ID.Version < r.ID.Version && !old.Fetched.IsZero() {
			tx.saveVersion(old.Paper)
		}
		r.row = upsert(r.row, id, r.ID.Version, toUnix(r.Submitted()), toUnix(r.Published), toUnix(r.Updated), toUnix(r.Fetched),
			strings.Join(r.Categories, " "), r.Title, strings.Join(r.Authors, "\n"), r.Comment, r.JournalRef, strings.Join(r.DOIs, " "), r.Abstract)
		if r.ID.IsArxiv() {
			changed = append(changed, r)
		}
		if !known || !slices.Equal(indexed(old), indexed(r)) {
			reindex = append(reindex, r)
		}
	}
	tx.updateIndex(reindex, before)
	tx.joinPreprints(changed)
	return len(after) - len(before)
}

// indexed folds the text first, as ftsString does: the tokenizer would keep the
// letters of Łukasz and Sørensen apart from plain ones.
func indexed(r Record) []any {
	values := []any{r.row}
	for _, text := range []string{r.Title, r.Abstract, strings.Join(r.Authors, "\n"), r.Comment, r.JournalRef} {
		values = append(values, words.Fold(text))
	}
	return values
}

// changeIndex takes what indexed gives, and then "delete", or nil to add the row.
const changeIndex = `INSERT INTO papers_fts (rowid, title, abstract, authors, comment, journal_ref, papers_fts) VALUES (?, ?, ?, ?, ?, ?, ?)`

// updateIndex runs after the table's own writes, and in row order, because FTS5
// writes out a segment whenever either is otherwise.
func (tx *txn) updateIndex(records []Record, before map[string]Record) {
	change, release := tx.inserter(changeIndex)
	defer release()
	slices.SortFunc(records, func(a, b Record) int { return cmp.Compare(a.row, b.row) })
	for _, r := range records {
		if old, ok := before[r.ID.Base]; ok {
			change(append(indexed(old), "delete")...)
		}
		change(append(indexed(r), nil)...)
	}
}

func (tx *txn) saveVersion(p arxiv.Paper) {
	tx.exec(`INSERT OR REPLACE INTO versions VALUES (?, ?)`, p.ID.String(), encodeRecord(p))
}
