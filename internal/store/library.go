package store

import (
	"context"
	"os"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// Bookmark reads into position how far the named import or sync has come, if it has begun.
func (s *Store) Bookmark(ctx context.Context, name string, position any) error {
	return s.readJSON(ctx, position, `SELECT position FROM bookmarks WHERE name = ?`, name)
}

// Bookmarks returns what follows prefix in the names that start with it.
func (s *Store) Bookmarks(ctx context.Context, prefix string) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT substr(name, length(?1) + 1) FROM bookmarks WHERE instr(name, ?1) = 1`, prefix)
}

// batchGap lets other processes' writes in between two batches.
const batchGap = 3 * busyPoll

// AddBatch is Add for part of a long job, and moves its bookmark in the same
// transaction; a nil position removes it. It returns how many papers were new.
func (s *Store) AddBatch(ctx context.Context, papers []arxiv.Paper, bookmark string, position any) (added int, err error) {
	defer time.Sleep(batchGap)
	err = s.write(ctx, func(tx *txn) {
		added = tx.savePapers(papers, time.Time{})
		if position == nil {
			tx.exec(`DELETE FROM bookmarks WHERE name = ?`, bookmark)
		} else {
			tx.exec(`INSERT OR REPLACE INTO bookmarks VALUES (?, ?)`, bookmark, asJSON(position))
		}
	})
	return added, err
}

// Stats counts what the store holds.
type Stats struct {
	Papers    int    `json:"papers"`
	Kept      int    `json:"kept"`
	Dismissed int    `json:"dismissed"`
	Follows   int    `json:"follows"`
	Checks    int    `json:"checks"`
	Bytes     int64  `json:"bytes"`
	Path      string `json:"path"` // "" for a store in memory
}

// Stats counts what the store holds.
func (s *Store) Stats(ctx context.Context) (Stats, error) {
	st := Stats{Path: s.path}
	if info, err := os.Stat(s.path); err == nil {
		st.Bytes = info.Size()
	}
	_, err := read(ctx, s, scanInto(&st.Papers, &st.Kept, &st.Dismissed, &st.Follows, &st.Checks),
		`SELECT (SELECT count(*) FROM papers), (SELECT count(*) FROM marks WHERE project = $project AND mark = 'kept'),
		(SELECT count(*) FROM marks WHERE project = $project AND mark = 'dismissed'),
		(SELECT count(*) FROM follows WHERE project = $project), (SELECT count(*) FROM checks)`)
	return st, err
}
