package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/skill"
)

// A trail that no check refers to is dropped once idle for trailAge, or once
// maxTrails others are more recent. Each keeps only its latest entries.
const (
	trailAge         = 30 * 24 * time.Hour
	maxTrails        = 1000
	maxTrailSearches = 200
	maxTrailPapers   = 5000
	maxTrailPassages = 2000
	maxTrailRefusals = 500
	maxSearchHits    = 100
)

// Shown is a paper, or just an id, that a trail was shown.
type Shown struct {
	ID      string
	Missing bool
	// Paper is set when bytes From to To of its abstract were delivered.
	Paper    *arxiv.Paper
	From, To int
	// Passages are those of its body that were delivered.
	Passages []skill.Passage
}

// TrailSearch is a search to add to a trail.
type TrailSearch struct {
	skill.Search
	Identity  string
	FirstPage bool // a later page does not revive a spent search
}

// ExtendTrail records what was shown, and the search that found it, if any.
func (s *Store) ExtendTrail(ctx context.Context, trail string, search *TrailSearch, shown []Shown) error {
	return s.editTrail(ctx, trail, func(tx *txn) {
		if search != nil {
			tx.addSearch(trail, *search)
		}
		for _, seen := range shown {
			tx.addShown(trail, seen)
		}
	})
}

// AddRefusals records the skill.Ruling.Refused of a report.
func (s *Store) AddRefusals(ctx context.Context, trail string, refused []string) error {
	return s.editTrail(ctx, trail, func(tx *txn) {
		tx.exec(`INSERT OR REPLACE INTO trail_refusals SELECT ?, value FROM json_each(?)`, trail, asJSON(refused))
	})
}

// editTrail counts as a use of the trail, and keeps it and the others within their limits.
func (s *Store) editTrail(ctx context.Context, trail string, edit func(*txn)) error {
	return s.write(ctx, func(tx *txn) {
		now := s.now()
		tx.exec(`DELETE FROM trails WHERE used < max(?1, coalesce((SELECT used FROM trails ORDER BY used DESC LIMIT 1 OFFSET ?2), 0))
				AND name NOT IN (SELECT trail FROM checks);
			INSERT INTO trails VALUES (?3, ?4) ON CONFLICT DO UPDATE SET used = ?4`, now.Add(-trailAge).Unix(), maxTrails, trail, now.Unix())
		edit(tx)
		for table, most := range map[string]int{
			"trail_searches": maxTrailSearches,
			"trail_papers":   maxTrailPapers,
			"trail_passages": maxTrailPassages,
			"trail_refusals": maxTrailRefusals,
		} {
			const trim = `DELETE FROM %[1]s WHERE rowid IN (SELECT rowid FROM %[1]s WHERE trail = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`
			tx.exec(fmt.Sprintf(trim, table), trail, most)
		}
	})
}

// searchRow is a search as a trail keeps it. A check keeps it without what it found.
type searchRow struct {
	skill.Search
	IDs []string `json:"found,omitempty"`
}

func scanSearch(rows *sql.Rows) (row searchRow, err error) {
	var text []byte
	err = rows.Scan(&text, &row.Spent)
	if err == nil {
		err = json.Unmarshal(text, &row)
	}
	return row, err
}

// addSearch keeps the hits of every page and order in which a search was made.
func (tx *txn) addSearch(trail string, search TrailSearch) {
	same := collect(tx, scanSearch,
		`SELECT search, spent FROM trail_searches WHERE trail = ? AND identity = ?`, trail, search.Identity)
	row := searchRow{Search: search.Search}
	if len(same) > 0 {
		row.IDs = same[0].IDs
		if !search.FirstPage {
			row.Search = same[0].Search
		}
	}
	for _, id := range BaseIDs(search.Found) {
		if len(row.IDs) < maxSearchHits && !slices.Contains(row.IDs, id) {
			row.IDs = append(row.IDs, id)
		}
	}
	tx.exec(`INSERT INTO trail_searches VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET search = ?3, spent = ?4`,
		trail, search.Identity, asJSON(row), row.Spent)
}

// searches takes the records of each search's first hits from the library.
func (tx *txn) searches(trail string) (searches []skill.Search) {
	const withRecords = 10
	rows := collect(tx, scanSearch, `SELECT search, spent FROM trail_searches WHERE trail = ? ORDER BY rowid`, trail)
	var first []string
	for _, row := range rows {
		first = append(first, row.IDs[:min(len(row.IDs), withRecords)]...)
	}
	records := tx.records(first)
	for _, row := range rows {
		for _, id := range row.IDs {
			p := records[id].Paper
			p.ID.Base = id
			row.Found = append(row.Found, p)
		}
		searches = append(searches, row.Search)
	}
	return searches
}

// missingPrefix gives a refuted id a row of its own: a paper that was miscited may also have been read.
const missingPrefix = "!"

func (tx *txn) addShown(trail string, seen Shown) {
	if seen.Missing {
		seen.ID = missingPrefix + seen.ID
	}
	shown, record := "[]", ""
	collect(tx, scanInto(&shown, &record), `SELECT shown, record FROM trail_papers WHERE trail = ? AND id = ?`, trail, seen.ID)
	for _, p := range seen.Passages {
		tx.exec(`INSERT OR REPLACE INTO trail_passages VALUES (?, ?, ?, ?, ?)`, trail, seen.ID, p.Section, p.Text, encodeRecord(p.Paper))
	}
	if seen.Paper != nil {
		var ranges [][2]int
		tx.check(json.Unmarshal([]byte(shown), &ranges))
		ranges = joinRanges(append(ranges, [2]int{seen.From, seen.To}))
		shown = asJSON(ranges)
		if ranges[0][0] == 0 && ranges[0][1] >= len(seen.Paper.Abstract) {
			record = encodeRecord(*seen.Paper)
		}
	}
	tx.exec(`INSERT OR REPLACE INTO trail_papers VALUES (?, ?, ?, ?, ?)`, trail, seen.ID, seen.Missing, shown, record)
}

func joinRanges(ranges [][2]int) [][2]int {
	slices.SortFunc(ranges, func(a, b [2]int) int { return a[0] - b[0] })
	joined := ranges[:1]
	for _, r := range ranges[1:] {
		if last := &joined[len(joined)-1]; r[0] <= last[1] {
			last[1] = max(last[1], r[1])
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// Trail returns what the rules need to know of a trail.
func (s *Store) Trail(ctx context.Context, name string) (skill.Trail, error) {
	return view(ctx, s, func(tx *txn) skill.Trail { return tx.trail(name) })
}

func (tx *txn) trail(name string) skill.Trail {
	return skill.Trail{
		Searches: tx.searches(name),
		Read:     collect(tx, scanEncodedRecord, `SELECT record FROM trail_papers WHERE trail = ? AND record != ''`, name),
		Passages: tx.passages(name),
		Refused:  tx.texts(`SELECT refusal FROM trail_refusals WHERE trail = ?`, name),
	}
}

func (tx *txn) passages(trail string) []skill.Passage {
	byID := map[string]arxiv.Paper{}
	for _, p := range collect(tx, scanEncodedRecord, `SELECT record FROM trail_passages WHERE trail = ? GROUP BY id`, trail) {
		byID[p.ID.String()] = p
	}
	return collect(tx, func(rows *sql.Rows) (p skill.Passage, err error) {
		var id string
		err = rows.Scan(&id, &p.Section, &p.Text)
		p.Paper = byID[id]
		return p, err
	}, `SELECT id, section, text FROM trail_passages WHERE trail = ? ORDER BY rowid`, trail)
}

// TrailIDs returns every id that a trail was shown, and whether as missing.
func (s *Store) TrailIDs(ctx context.Context, name string) ([]Shown, error) {
	return read(ctx, s, func(rows *sql.Rows) (seen Shown, err error) {
		err = rows.Scan(&seen.ID, &seen.Missing)
		seen.ID = strings.TrimPrefix(seen.ID, missingPrefix)
		return seen, err
	}, `SELECT id, missing FROM trail_papers WHERE trail = ?`, name)
}
