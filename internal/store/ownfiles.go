package store

import (
	"context"
	"database/sql"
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
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.saveBody(tx, id, form, text); err != nil {
			return err
		}
		return s.saveBody(tx, id, asOwnFile, []byte(asJSON(f)))
	})
}

// OwnFile returns the file that was last read under an id, or nil. For a paper of the library, that may be any of its drafts.
func (s *Store) OwnFile(ctx context.Context, id string) (*paper.OwnFile, error) {
	f, err := ownFile(s.guard(ctx), s.reader, id)
	return f, s.explain(err)
}

func ownFile(ctx context.Context, q querier, id string) (f *paper.OwnFile, err error) {
	found, err := collect(ctx, q, scanValue[[]byte], selectOwnFile, id)
	if len(found) > 0 {
		err = json.Unmarshal(found[0], &f)
	}
	return f, err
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
	return s.publish(ctx, func(tx *sql.Tx) error {
		if err := execute(tx, `INSERT OR IGNORE INTO files SELECT ?, ? WHERE ?`, to.Base, f.Path, attach); err != nil {
			return err
		}
		return joinPapers(tx, f.ID().Base, to.Base)
	})
}

// adoptOwnFiles gives their entries and paths to those of some new papers that are opened files.
func adoptOwnFiles(tx *sql.Tx, records []arxiv.Paper) error {
	for _, record := range records {
		if !paper.MayBeOwnFile(record.ID.Base) {
			continue
		}
		f, err := ownFile(context.Background(), tx, record.ID.Base)
		if f != nil && err == nil {
			err = saveEntry(tx, record.ID.Base, f.Entry(), 0)
		}
		if f != nil && err == nil {
			err = execute(tx, `INSERT OR IGNORE INTO files VALUES (?, ?)`, record.ID.Base, f.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// OwnFilesOf returns, by paper, the ids of the opened files that belong to it.
func (s *Store) OwnFilesOf(ctx context.Context, ids []string) (map[string][]arxiv.ID, error) {
	files := map[string][]arxiv.ID{}
	_, err := read(ctx, s, func(rows *sql.Rows) (_ struct{}, err error) {
		var id, alias string
		err = rows.Scan(&id, &alias)
		files[id] = append(files[id], arxiv.ID{Base: alias})
		return struct{}{}, err
	}, `SELECT a.id, alias FROM aliases AS a CROSS JOIN bodies AS b ON b.id = alias AND form = '`+asOwnFile+`'
		WHERE a.id IN (SELECT value FROM json_each(?)) AND length(data) > 0 ORDER BY used DESC`, asJSON(ids))
	return files, err
}
