package store_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// firstWithProjects is the format from which a released store may need no upgrade.
const firstWithProjects = 9

func unpack(t *testing.T, fixture string) (path string) {
	path = filepath.Join(t.TempDir(), "library.db")
	succeed(os.WriteFile(path, testkit.Unzipped(t, fixture), 0o600))
	return path
}

func query(path, sqlText string) []string {
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	return column(db, sqlText)
}

func openAt(t *testing.T, path string) *core.Service {
	return rig.New(t, sample.Papers()).Reopen(t, rig.Offline, func(c *config.Config) { c.Paths.Store = path })
}

func TestAnUpgradeFirstCopiesTheWorkAndNoCache(t *testing.T) {
	t.Parallel()
	for _, fixture := range must(filepath.Glob("testdata/released/*.db.gz")) {
		path := unpack(t, fixture)
		format := query(path, `PRAGMA user_version`)[0]
		if must(strconv.Atoi(format)) >= firstWithProjects {
			continue
		}
		const schema = `SELECT sql FROM sqlite_schema WHERE sql NOTNULL ORDER BY name`
		tables, checks := query(path, schema), query(path, `SELECT json_remove(body, '$.id') FROM checks ORDER BY id`)
		openAt(t, path)
		copies := must(filepath.Glob(filepath.Join(store.BackupFolder(path), "*")))
		want(t, fixture+": its copies", "1", len(copies))
		want(t, "the copy's format and cached searches", format+" 0", query(copies[0], `PRAGMA user_version`)[0], query(copies[0], `SELECT count(*) FROM searches`)[0])
		for i, table := range query(copies[0], schema) {
			want(t, "the copy's schema", tables[i], table)
		}
		s := openAt(t, copies[0])
		succeed(s.Library.Health(t.Context()))
		wantChecks(t, s, checks)
		want(t, "a note", "Ask Inés.\nSee §3.", must(s.Library.Marked(t.Context(), nil, paper.Kept))[0].Note)
		want(t, "a search of its index", "Kettles That Learn", must(s.Library.Search(t.Context(), library.SearchArgs{Query: "kettles"})).Papers[0].Title)
	}
}

func TestNoUpgradeIsMadeWithoutItsBackup(t *testing.T) {
	t.Parallel()
	path := unpack(t, "testdata/released/format9.db.gz")
	format := query(path, `PRAGMA user_version`)[0]
	succeed(os.WriteFile(store.BackupFolder(path), nil, 0o600))
	_, err := store.Open(t.Context(), path, new(rig.Clock).Now)
	expect.Failure(t, err, "STORE_ERROR", 2, "no backup could be made first")
	want(t, "the format", format, query(path, `PRAGMA user_version`)[0])
}

func TestABackupCarriesWhatEveryReleaseStored(t *testing.T) {
	t.Parallel()
	for _, fixture := range must(filepath.Glob("testdata/released/*.db.gz")) {
		from, to := unpack(t, fixture), filepath.Join(t.TempDir(), "library.db")
		must(openAt(t, to).Backups.Restore(t.Context(), fixture, must(openAt(t, from).Backups.Encode(t.Context()))))
		for _, rows := range []string{
			`SELECT concat(id, mark, marked_ms, reason) FROM marks`, `SELECT concat(id, note, tags) FROM notes`, `SELECT id || key FROM cite_keys`,
			`SELECT search FROM follows`, `SELECT concat(citation, decision, note) FROM decisions`, `SELECT concat(note, why, time_ms) FROM earlier_notes`,
			`SELECT concat(c.key, fullkey, atom) FROM citation_decisions AS c, json_tree(body)`,
			`SELECT concat(c.id, trail, reviewed, fullkey, atom) FROM checks AS c, json_tree(json_remove(body, '$.id'))`,
			`SELECT concat(question, model, fullkey, atom) FROM claim_reviews, json_tree(review)`,
		} {
			rows = `WITH r (text) AS (` + rows + `) SELECT json_group_array(text ORDER BY text) FROM r`
			want(t, fixture+": "+rows, query(from, rows)[0], query(to, rows)[0])
		}
	}
}
