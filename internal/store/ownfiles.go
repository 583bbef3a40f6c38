package store

import (
	"context"
	"encoding/json"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// An opened file is remembered among the bodies, which no search, agent or backup sees.
const (
	asOwnFile     = "file"
	selectOwnFile = `SELECT data FROM bodies WHERE id = ? AND form = '` + asOwnFile + `' AND length(data) > 0`
)

// SaveOwnText stores a text under an id together with the file that it was read from, so that the two always agree.
func (s *Store) SaveOwnText(ctx context.Context, id string, f paper.OwnFile, form string, text []byte) error {
	return s.write(ctx, func(tx *txn) {
		tx.saveBody(id, form, text)
		tx.saveBody(id, asOwnFile, []byte(asJSON(f)))
	})
}

// OwnFile returns the file that was last read under an id, or nil. For a paper of the library, that may be any of its drafts.
func (s *Store) OwnFile(ctx context.Context, id string) (*paper.OwnFile, error) {
	return view(ctx, s, func(tx *txn) *paper.OwnFile { return tx.ownFile(id) })
}

func (tx *txn) ownFile(id string) (f *paper.OwnFile) {
	if found := valueOf[[]byte](tx, selectOwnFile, id); found != nil {
		tx.check(json.Unmarshal(found, &f))
	}
	return f
}

// PapersOfFile returns the papers that are known to have a file's very bytes, and those that only have its path.
func (s *Store) PapersOfFile(ctx context.Context, f paper.OwnFile) (same, atPath []arxiv.Paper, err error) {
	const among = `SELECT ` + recordColumns + ` FROM papers AS p WHERE id IN `
	same, err = read(ctx, s, scanPaper, among+`(SELECT `+presentOfFirst+` UNION SELECT id FROM entry_clues WHERE clue = ?2) ORDER BY id`, f.ID().Base, "pdf:"+f.Digest)
	if err == nil {
		atPath, err = read(ctx, s, scanPaper, among+`(SELECT id FROM files WHERE path = ?) ORDER BY id`, f.Path)
	}
	return same, atPath, err
}

// JoinOwnFile makes a file's id an alias of a paper, so that its highlights are the paper's
// wherever it lies. With attach, its path is added to the paper's files.
func (s *Store) JoinOwnFile(ctx context.Context, f paper.OwnFile, to arxiv.ID, attach bool) error {
	return s.publish(ctx, func(tx *txn) {
		tx.exec(`INSERT OR IGNORE INTO files SELECT ?, ? WHERE ?`, to.Base, f.Path, attach)
		tx.joinPapers(f.ID().Base, to.Base)
	})
}

// adoptOwnFiles gives their entries and paths to those of some new papers that are opened files.
func (tx *txn) adoptOwnFiles(records []arxiv.Paper) {
	for _, record := range records {
		if !paper.MayBeOwnFile(record.ID.Base) {
			continue
		}
		if f := tx.ownFile(record.ID.Base); f != nil && tx.err == nil {
			tx.saveEntry(record.ID.Base, f.Entry(), 0)
			tx.exec(`INSERT OR IGNORE INTO files VALUES (?, ?)`, record.ID.Base, f.Path)
		}
	}
}

// OwnFilesOf returns, by paper, the ids of the opened files that belong to it.
func (s *Store) OwnFilesOf(ctx context.Context, ids []string) (map[string][]arxiv.ID, error) {
	return view(ctx, s, func(tx *txn) map[string][]arxiv.ID {
		files := map[string][]arxiv.ID{}
		for rows := range tx.rows(`SELECT a.id, alias FROM aliases AS a CROSS JOIN bodies AS b ON b.id = alias AND form = '`+asOwnFile+`'
			WHERE a.id IN (SELECT value FROM json_each(?)) AND length(data) > 0 ORDER BY used DESC`, asJSON(ids)) {
			var id, alias string
			tx.check(rows.Scan(&id, &alias))
			files[id] = append(files[id], arxiv.ID{Base: alias})
		}
		return files
	})
}
