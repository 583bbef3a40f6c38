package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// Follow is a saved search.
type Follow struct {
	ID      int
	Project int
	Search  string // JSON
	Created time.Time
	Through time.Time // the last day that is wholly in the inbox; zero before the first refresh
}

// Follows returns the project's follows, the oldest first.
func (s *Store) Follows(ctx context.Context) ([]Follow, error) {
	return read(ctx, s, scanFields(func(f *Follow) []any {
		return []any{&f.ID, &f.Project, &f.Search, unixTime{&f.Created}, unixTime{&f.Through}}
	}), `SELECT id, project, search, created, through FROM follows WHERE project = $project ORDER BY id`)
}

// AddFollow returns the id of the follow, which may be one that was there already.
func (s *Store) AddFollow(ctx context.Context, search string) (id int, err error) {
	err = s.publish(ctx, func(tx *txn) {
		id = valueOf[int](tx, `INSERT INTO follows VALUES (NULL, $project, ?1, ?2, 0)
			ON CONFLICT DO UPDATE SET search = ?1 RETURNING id`, search, s.now().Unix())
	})
	return id, err
}

// RemoveFollow also takes out of the inbox what only this follow brought. Restore takes both back.
func (s *Store) RemoveFollow(ctx context.Context, f Follow) (restore func(context.Context) error, err error) {
	var arrivals string
	err = s.publish(ctx, func(tx *txn) {
		arrivals = tx.text(`SELECT json_group_array(json_array(id, why, added_ms)) FROM inbox WHERE follow = ?`, f.ID)
		tx.exec(`DELETE FROM inbox WHERE follow = ?1; DELETE FROM follows WHERE id = ?1`, f.ID)
	})
	return func(ctx context.Context) error {
		return s.publish(ctx, func(tx *txn) {
			// The same search may have been followed again meanwhile, under another id.
			tx.exec(`INSERT OR IGNORE INTO follows VALUES (?1, ?6, ?2, ?3, ?4);
				INSERT OR IGNORE INTO inbox SELECT value ->> 0, f.id, value ->> 1, value ->> 2 FROM json_each(?5), follows AS f WHERE f.search = ?2 AND f.project = ?6`,
				f.ID, f.Search, toUnix(f.Created), toUnix(f.Through), arrivals, f.Project)
		})
	}, err
}

// Deliver stores papers and puts them in the inbox for a follow. With no reason they
// are not listed, and later deliveries of them for that follow do nothing.
func (s *Store) Deliver(ctx context.Context, follow int, why string, papers []arxiv.Paper) error {
	if len(papers) == 0 {
		return nil
	}
	return s.publish(ctx, func(tx *txn) {
		tx.savePapers(papers, time.Time{})
		tx.exec(`INSERT OR IGNORE INTO inbox SELECT value, f.id, ?, ? FROM json_each(?), follows AS f WHERE f.id = ?`,
			why, s.now().UnixMilli(), asJSON(BaseIDs(papers)), follow)
	})
}

// CoveredThrough records that a follow has missed nothing up to a day.
func (s *Store) CoveredThrough(ctx context.Context, follow int, day time.Time) error {
	return s.publish(ctx, func(tx *txn) {
		tx.exec(`UPDATE follows SET through = max(through, ?) WHERE id = ?`, day.Unix(), follow)
	})
}

// Rewind takes back the dates that a wrong clock gave a follow. It is then
// covered until just before its last arrival that is not dated in the future.
// If it was itself created in the future, it counts as created at fallback.
func (s *Store) Rewind(ctx context.Context, f Follow, fallback time.Time) (Follow, error) {
	const day = 24 * time.Hour
	now := s.now()
	if f.Created.After(now) {
		f.Created = fallback
	}
	err := s.publish(ctx, func(tx *txn) {
		last := valueOf[int64](tx, `SELECT coalesce(max(added_ms), 0) FROM inbox WHERE follow = ? AND added_ms <= ?`, f.ID, now.UnixMilli())
		f.Through = time.Time{}
		if last > 0 {
			f.Through = arxiv.Today(time.UnixMilli(last)).Add(-2 * day)
		}
		tx.exec(`UPDATE follows SET created = ?, through = ? WHERE id = ?`, toUnix(f.Created), toUnix(f.Through), f.ID)
	})
	return f, err
}

// KeptIDs returns the arXiv ids of the kept papers, and those that their entries give and arXiv has not confirmed.
func (s *Store) KeptIDs(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT id FROM marks WHERE project = $project AND mark = 'kept' AND id NOT LIKE '%:%'
		UNION ALL SELECT substr(clue, 7) FROM entry_clues JOIN marks USING (id)
		WHERE clue GLOB 'arxiv:*' AND id LIKE '%:%' AND project = $project AND mark = 'kept'`)
}

// DeliverNews puts in the inbox of each project that keeps it a paper that has a later version than the user knows of.
// It waits for the query API's record, since the daily feed does not show a withdrawal.
func (s *Store) DeliverNews(ctx context.Context, why func(arxiv.Paper) string) error {
	return s.publish(ctx, func(tx *txn) {
		// A paper kept with no version number was kept at whichever version was out by then.
		tx.exec(`UPDATE watched AS w SET version = p.version FROM papers AS p JOIN marks AS m USING (id)
			WHERE w.version = 0 AND m.mark = 'kept' AND p.id = w.id AND p.fetched > 0 AND p.updated * 1000 <= m.marked_ms`)
		changed := collect(tx, scanPaper, `SELECT `+recordColumns+`
			FROM watched AS w CROSS JOIN papers AS p USING (id)
			WHERE p.fetched > 0 AND p.version > max(w.version, 1) AND EXISTS (SELECT 1 FROM marks WHERE id = w.id AND mark = 'kept')`)
		for _, p := range changed {
			tx.exec(`INSERT OR REPLACE INTO inbox SELECT id, 0, ?2, max(?3, max(marked_ms) + 1) FROM marks WHERE id = ?1;
				UPDATE watched SET version = ?4 WHERE id = ?1`, p.ID.Base, why(p), s.now().UnixMilli(), p.ID.Version)
		}
	})
}

// Arrival is a paper in the inbox.
type Arrival struct {
	paper.Paper
	Why   []string
	Added time.Time
	// Follows is the ids of those that brought it; 0 stands for news of a kept paper.
	Follows []int
}

// Inbox returns what is not yet decided, the newest first. News of a kept paper
// is decided by marking it again.
func (s *Store) Inbox(ctx context.Context) ([]Arrival, error) {
	return read(ctx, s, func(rows *sql.Rows) (Arrival, error) {
		var m markRow
		var why, follows string
		var added int64
		record, err := scanRecordAnd(rows, append(m.fields(), &why, &added, &follows)...)
		if err != nil {
			return Arrival{}, err
		}
		a := Arrival{Paper: m.on(record.Paper), Why: split(why, "\n"), Added: time.UnixMilli(added).UTC()}
		return a, json.Unmarshal([]byte(follows), &a.Follows)
	}, `SELECT `+recordColumns+`, `+markColumns+`, i.why, i.added, i.follows FROM (
			SELECT a.id, group_concat(why, char(10) ORDER BY follow) AS why, max(added_ms) AS added,
				json_group_array(follow) AS follows
			FROM inbox AS a LEFT JOIN marks AS m ON m.id = a.id AND m.project = $project
			WHERE why != '' AND iif(follow = 0, mark = 'kept' AND added_ms > marked_ms,
				coalesce(mark, '') IN ('', 'proposed') AND follow IN (SELECT id FROM follows WHERE project = $project))
			GROUP BY a.id ORDER BY a.id DESC
		) AS i CROSS JOIN papers AS p ON p.id = i.id`+markJoins)
}

// LatestMarked returns up to limit of the papers that were given a mark most recently.
func (s *Store) LatestMarked(ctx context.Context, mark paper.Mark, limit int) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper, selectMarkedAs+latestUpTo, string(mark), limit)
}

// LatestPublic is LatestMarked among the papers that have an arXiv id or a DOI.
func (s *Store) LatestPublic(ctx context.Context, mark paper.Mark, limit int) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper, selectMarkedAs+` AND m.id NOT GLOB 'ref:*'`+latestUpTo, string(mark), limit)
}

const (
	selectMarkedAs = `SELECT ` + recordColumns + ` FROM marks AS m CROSS JOIN papers AS p USING (id) WHERE m.project = $project AND m.mark = ?`
	latestUpTo     = ` ORDER BY m.marked_ms DESC, m.id DESC LIMIT ?`
)
