package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/papersift/papersift/internal/paper"
)

// AssignKeys gives each of the papers that has none its citation key.
func (s *Store) AssignKeys(ctx context.Context, papers []paper.Paper) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		for i := range papers {
			if err := assignKey(tx, &papers[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func keyOf(tx *sql.Tx, id string) (string, error) {
	return textOf(tx, `SELECT key FROM cite_keys WHERE id = ?`, id)
}

func assignKey(tx *sql.Tx, p *paper.Paper) error {
	if p.Key != "" {
		return nil
	}
	err := tx.QueryRow(`SELECT key FROM cite_keys WHERE id = ?`, p.ID.Base).Scan(&p.Key)
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	// Suffixes are given out in order, so as many as there are need not be tried.
	var earlier int
	stem := paper.NewKey(p.Paper, nil)
	err = tx.QueryRow(
		`SELECT count(*) FROM cite_keys WHERE key BETWEEN ?1 AND ?1 || 'zzz' AND length(key) <= length(?1) + 3`,
		stem,
	).Scan(&earlier)
	if err != nil {
		return err
	}
	p.Key = paper.NewKey(p.Paper, func(key string) (taken bool) {
		earlier--
		if earlier > 26 {
			return true
		}
		err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM cite_keys WHERE key = ?1 COLLATE NOCASE)
			OR EXISTS (SELECT 1 FROM entry_clues WHERE clue = 'ref:' || ?1) OR EXISTS (SELECT 1 FROM aliases WHERE alias = 'ref:' || ?1)`, key).Scan(&taken)
		return taken
	})
	if err == nil {
		err = execute(tx, `INSERT INTO cite_keys VALUES (?, ?)`, p.ID.Base, p.Key)
	}
	return err
}
