package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// maxAge is how long anything that arXiv said is trusted without asking again.
const maxAge = 24 * time.Hour

// BypassCache makes every cached answer count as expired; new ones are still saved.
// It must be called before the store is used.
func (s *Store) BypassCache() { s.bypass = true }

// Fresh reports whether arXiv confirmed a record within maxAge.
func (s *Store) Fresh(r Record) bool {
	now := s.now()
	return !s.bypass && !r.Fetched.After(now) && now.Sub(r.Fetched) < maxAge
}

// expiry is when a search or an absence seen at now may have changed.
func expiry(now time.Time) int64 {
	return min(arxiv.NextAnnouncement(now).Unix(), now.Add(maxAge).Unix())
}

func pageKey(r arxiv.Request) string { return fmt.Sprint(r.Sort, " ", r.Order, " ", r.Offset) }

// unconfirmed is the key of an empty answer to a provisional request, which answers only others like it.
const unconfirmed = "unconfirmed"

// SaveSearch stores a page from the query API, and its papers.
func (s *Store) SaveSearch(ctx context.Context, r arxiv.Request, page arxiv.Page) error {
	now, key := s.now(), pageKey(r)
	switch {
	case len(page.Papers) == 0 && r.Offset > 0:
		return nil // a list that ends early may be a passing fault
	case page.Total == 0 && r.Provisional:
		key = unconfirmed
	}
	return s.write(ctx, func(tx *txn) {
		tx.savePapers(page.Papers, now)
		tx.exec(`DELETE FROM searches WHERE expires <= ? OR expr = ? AND total = 0`, now.Unix(), r.Expr.String())
		tx.exec(`INSERT OR REPLACE INTO searches VALUES (?, ?, ?, ?, ?, ?)`,
			r.Expr.String(), key, page.Total, strings.Join(BaseIDs(page.Papers), " "), now.Unix(), expiry(now))
	})
}

// CachedSearch answers a request from a stored page that covers it. A search
// with no hits answers for every page and order.
func (s *Store) CachedSearch(ctx context.Context, r arxiv.Request) (page arxiv.Page, found bool, err error) {
	if s.bypass {
		return arxiv.Page{}, false, nil
	}
	var list string
	stored, err := read(ctx, s, scanInto(&page.Total, &list),
		`SELECT total, ids FROM searches WHERE expr = ?1 AND (page = ?2 OR total = 0 AND (?4 OR page != ?5)) AND created <= ?3 AND ?3 < expires
		ORDER BY created DESC LIMIT 1`, r.Expr.String(), pageKey(r), s.now().Unix(), r.Provisional, unconfirmed)
	if len(stored) == 0 {
		return arxiv.Page{}, false, err
	}
	ids := split(list, " ")
	if len(ids) < r.Limit && r.Offset+len(ids) < min(page.Total, arxiv.Window) {
		return arxiv.Page{}, false, nil
	}
	ids = ids[:min(len(ids), r.Limit)]
	records, err := s.Records(ctx, ids)
	for _, id := range ids {
		record, ok := records[id]
		if !ok {
			return arxiv.Page{}, false, err
		}
		page.Papers = append(page.Papers, record.Paper)
	}
	return page, true, nil
}

// SaveLookup stores what the query API said about some ids.
func (s *Store) SaveLookup(ctx context.Context, lookup arxiv.Lookup) error {
	now := s.now()
	return s.write(ctx, func(tx *txn) {
		var latest []arxiv.Paper
		for id, p := range lookup.Found {
			if id.Version == 0 {
				latest = append(latest, p)
			} else {
				tx.saveVersion(p)
			}
		}
		tx.savePapers(latest, now)
		tx.exec(`DELETE FROM absences WHERE expires <= ?1;
			INSERT OR REPLACE INTO absences SELECT value, ?1, ?2 FROM json_each(?3)`, now.Unix(), expiry(now), asJSON(idStrings(lookup.Missing)))
	})
}

// Absent returns those of the ids that arXiv has lately been shown to lack.
func (s *Store) Absent(ctx context.Context, ids []arxiv.ID) (map[string]bool, error) {
	if s.bypass {
		return nil, nil
	}
	list, err := read(ctx, s, scanValue[string],
		`SELECT id FROM absences WHERE id IN (SELECT value FROM json_each(?1)) AND created <= ?2 AND ?2 < expires`,
		asJSON(idStrings(ids)), s.now().Unix())
	absent := make(map[string]bool, len(list))
	for _, id := range list {
		absent[id] = true
	}
	return absent, err
}
