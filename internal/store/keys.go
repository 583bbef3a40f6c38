package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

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

// AdoptKeys stores the keys that papers bring along. It passes over a paper that
// has one already, and a key that is another's in any case, as BibTeX compares them.
func (s *Store) AdoptKeys(ctx context.Context, papers []paper.Paper) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		keyed := map[string]bool{}
		taken := map[string]bool{}
		_, err := collect(ctx, tx, func(rows *sql.Rows) (struct{}, error) {
			var id, key string
			err := rows.Scan(&id, &key)
			keyed[id] = true
			taken[strings.ToLower(key)] = true
			return struct{}{}, err
		}, `SELECT id, key FROM cite_keys`)
		if err != nil {
			return err
		}
		for _, p := range papers {
			if keyed[p.ID.Base] || taken[strings.ToLower(p.Key)] {
				continue
			}
			if err := execute(tx, `INSERT INTO cite_keys VALUES (?, ?)`, p.ID.Base, p.Key); err != nil {
				return err
			}
			keyed[p.ID.Base] = true
			taken[strings.ToLower(p.Key)] = true
		}
		return nil
	})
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
		err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM cite_keys WHERE key = ? COLLATE NOCASE)`, key).Scan(&taken)
		return taken
	})
	if err == nil {
		err = execute(tx, `INSERT INTO cite_keys VALUES (?, ?)`, p.ID.Base, p.Key)
	}
	return err
}
