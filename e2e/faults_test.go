//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// queryStore returns the first column of a query on a store's file.
func queryStore(t *testing.T, path, query string) (values []string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	succeed(t, err)
	defer db.Close()
	rows, err := db.Query(query)
	succeed(t, err)
	for rows.Next() {
		var value string
		succeed(t, rows.Scan(&value))
		values = append(values, value)
	}
	succeed(t, rows.Err())
	return values
}

// wantSoundStore checks the whole file, and that each paper is kept with its own id as its note.
func wantSoundStore(t *testing.T, path string, kept ...string) {
	t.Helper()
	if verdict := queryStore(t, path, `PRAGMA integrity_check`); fmt.Sprint(verdict) != "[ok]" {
		t.Fatalf("the store is unsound: %q", verdict)
	}
	if len(kept) == 0 {
		return
	}
	noted := "marks JOIN notes USING (id)"
	if queryStore(t, path, `PRAGMA user_version`)[0] == "1" { // it was killed before its upgrade
		noted = "marks"
	}
	stored := fmt.Sprint(queryStore(t, path, `SELECT id FROM `+noted+` JOIN papers USING (id) JOIN cite_keys USING (id) WHERE mark = 'kept' AND note = id`))
	for _, id := range kept {
		if !strings.Contains(stored, id) {
			t.Fatalf("the mark on %s was acknowledged and lost", id)
		}
	}
}

func keepWithNote(id string) []string { return []string{"shortlist", "add", id, "--note", id} }

// writeSnapshot writes n records with the ids of one month.
func writeSnapshot(t *testing.T, month, n int) string {
	var lines strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&lines, `{"id":"%d.%05d","title":"Gadgets %d","abstract":"Inés stacks them."}`+"\n", month, i, i)
	}
	path := filepath.Join(t.TempDir(), "papers.jsonl")
	succeed(t, os.WriteFile(path, []byte(lines.String()), 0o600))
	return path
}
