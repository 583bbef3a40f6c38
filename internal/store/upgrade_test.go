package store

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/paper"
)

func TestAStoreFromBeforeTheInboxUpgradesWhole(t *testing.T) {
	t.Parallel()
	path, ctx := filepath.Join(t.TempDir(), "library.db"), t.Context()
	steps, err := fs.Glob(migrations, "migrations/00[123]*.sql")
	noError(t, err)
	db := connect(disk.FileURL(path), 1)
	for _, name := range steps {
		script, err := migrations.ReadFile(name)
		noError(t, err)
		_, err = db.Exec(string(script))
		noError(t, err)
	}
	_, err = db.Exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = 3;
		INSERT INTO papers VALUES (1, '2401.00001', 2, 1, 1, 1, 1, 'cs.CL', 'kettles', 'mei lin', '', '', '', '');
		INSERT INTO papers_fts (papers_fts) VALUES ('rebuild');
		INSERT INTO marks VALUES ('2401.00001', 'kept', 1, 'a note', 'tea', '');
		INSERT INTO cite_keys VALUES ('2401.00001', 'lin2024kettles');
		INSERT INTO checks VALUES (1, 'a trail', 0, '{}')`, applicationID))
	noError(t, err)
	noError(t, db.Close())

	s := openStore(t, path)
	if kept, err := s.Marked(ctx, paper.Kept); err != nil || len(kept) != 1 || kept[0].Note != "a note" || kept[0].Key != "lin2024kettles" {
		t.Errorf("kept: %+v, %v", kept, err)
	}
	if st, err := s.Stats(ctx); err != nil || st.Checks != 1 {
		t.Errorf("stats: %+v, %v", st, err)
	}
	if rows, err := view(ctx, s, func(tx *txn) []int { return tx.rowsMatching("kettle") }); err != nil || len(rows) != 1 {
		t.Errorf("the index has %v, %v", rows, err)
	}
	for version, want := range []int{0, 1} {
		_, err = s.writer.Exec(`UPDATE papers SET version = ?`, version+2)
		noError(t, err)
		noError(t, s.DeliverNews(ctx, func(arxiv.Paper) string { return "news" }))
		if inbox, err := s.Inbox(ctx); err != nil || len(inbox) != want {
			t.Errorf("at v%d the inbox holds %d, %v", version+2, len(inbox), err)
		}
	}
}
