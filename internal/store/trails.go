package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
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
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.touchTrail(tx, trail); err != nil {
			return err
		}
		if search != nil {
			if err := addSearch(tx, trail, *search); err != nil {
				return err
			}
		}
		for _, seen := range shown {
			if err := addShown(tx, trail, seen); err != nil {
				return err
			}
		}
		return trimTrail(tx, trail)
	})
}

// AddRefusals records the skill.Ruling.Refused of a report.
func (s *Store) AddRefusals(ctx context.Context, trail string, refused []string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.touchTrail(tx, trail); err != nil {
			return err
		}
		if err := execute(tx, `INSERT OR REPLACE INTO trail_refusals SELECT ?, value FROM json_each(?)`, trail, asJSON(refused)); err != nil {
			return err
		}
		return trimTrail(tx, trail)
	})
}

func trimTrail(tx *sql.Tx, trail string) error {
	for table, most := range map[string]int{
		"trail_searches": maxTrailSearches,
		"trail_papers":   maxTrailPapers,
		"trail_passages": maxTrailPassages,
		"trail_refusals": maxTrailRefusals,
	} {
		const trim = `DELETE FROM %[1]s WHERE rowid IN (SELECT rowid FROM %[1]s WHERE trail = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`
		if err := execute(tx, fmt.Sprintf(trim, table), trail, most); err != nil {
			return err
		}
	}
	return nil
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
func addSearch(tx *sql.Tx, trail string, search TrailSearch) error {
	same, err := collect(context.Background(), tx, scanSearch,
		`SELECT search, spent FROM trail_searches WHERE trail = ? AND identity = ?`, trail, search.Identity)
	if err != nil {
		return err
	}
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
	return execute(tx, `INSERT INTO trail_searches VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET search = ?3, spent = ?4`,
		trail, search.Identity, asJSON(row), row.Spent)
}

// readSearches takes the records of each search's first hits from the library.
func readSearches(ctx context.Context, q querier, trail string) (searches []skill.Search, err error) {
	const withRecords = 10
	rows, err := collect(ctx, q, scanSearch, `SELECT search, spent FROM trail_searches WHERE trail = ? ORDER BY rowid`, trail)
	if err != nil {
		return nil, err
	}
	var first []string
	for _, row := range rows {
		first = append(first, row.IDs[:min(len(row.IDs), withRecords)]...)
	}
	records, err := recordsByID(ctx, q, first)
	for _, row := range rows {
		for _, id := range row.IDs {
			p := records[id].Paper
			p.ID.Base = id
			row.Found = append(row.Found, p)
		}
		searches = append(searches, row.Search)
	}
	return searches, err
}

func (s *Store) touchTrail(tx *sql.Tx, trail string) error {
	now := s.now()
	return execute(tx, `DELETE FROM trails WHERE used < max(?1, coalesce((SELECT used FROM trails ORDER BY used DESC LIMIT 1 OFFSET ?2), 0))
			AND name NOT IN (SELECT trail FROM checks);
		INSERT INTO trails VALUES (?3, ?4) ON CONFLICT DO UPDATE SET used = ?4`, now.Add(-trailAge).Unix(), maxTrails, trail, now.Unix())
}

// missingPrefix gives a refuted id a row of its own: a paper that was miscited may also have been read.
const missingPrefix = "!"

func addShown(tx *sql.Tx, trail string, seen Shown) error {
	if seen.Missing {
		seen.ID = missingPrefix + seen.ID
	}
	shown, record := "[]", ""
	err := tx.QueryRow(`SELECT shown, record FROM trail_papers WHERE trail = ? AND id = ?`, trail, seen.ID).Scan(&shown, &record)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	for _, p := range seen.Passages {
		err := execute(tx, `INSERT OR REPLACE INTO trail_passages VALUES (?, ?, ?, ?, ?)`, trail, seen.ID, p.Section, p.Text, encodeRecord(p.Paper))
		if err != nil {
			return err
		}
	}
	if seen.Paper != nil {
		var ranges [][2]int
		if err := json.Unmarshal([]byte(shown), &ranges); err != nil {
			return err
		}
		ranges = joinRanges(append(ranges, [2]int{seen.From, seen.To}))
		shown = asJSON(ranges)
		if ranges[0][0] == 0 && ranges[0][1] >= len(seen.Paper.Abstract) {
			record = encodeRecord(*seen.Paper)
		}
	}
	return execute(tx, `INSERT OR REPLACE INTO trail_papers VALUES (?, ?, ?, ?, ?)`, trail, seen.ID, seen.Missing, shown, record)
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
	trail, err := readTrail(s.guard(ctx), s.reader, name)
	return trail, s.explain(err)
}

func readTrail(ctx context.Context, q querier, name string) (trail skill.Trail, err error) {
	trail.Searches, err = readSearches(ctx, q, name)
	if err == nil {
		trail.Read, err = collect(ctx, q, scanEncodedRecord, `SELECT record FROM trail_papers WHERE trail = ? AND record != ''`, name)
	}
	if err == nil {
		trail.Passages, err = readPassages(ctx, q, name)
	}
	if err == nil {
		trail.Refused, err = collect(ctx, q, scanValue[string], `SELECT refusal FROM trail_refusals WHERE trail = ?`, name)
	}
	return trail, err
}

func readPassages(ctx context.Context, q querier, trail string) ([]skill.Passage, error) {
	papers, err := collect(ctx, q, scanEncodedRecord, `SELECT record FROM trail_passages WHERE trail = ? GROUP BY id`, trail)
	if err != nil {
		return nil, err
	}
	byID := map[string]arxiv.Paper{}
	for _, p := range papers {
		byID[p.ID.String()] = p
	}
	return collect(ctx, q, func(rows *sql.Rows) (p skill.Passage, err error) {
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
