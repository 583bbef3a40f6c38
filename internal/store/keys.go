package store

import (
	"context"

	"github.com/papersift/papersift/internal/paper"
)

// AssignKeys gives each of the papers that has none its citation key.
func (s *Store) AssignKeys(ctx context.Context, papers []paper.Paper) error {
	return s.write(ctx, func(tx *txn) {
		for i := range papers {
			tx.assignKey(&papers[i])
		}
	})
}

func (tx *txn) keyOf(id string) string { return tx.text(`SELECT key FROM cite_keys WHERE id = ?`, id) }

func (tx *txn) assignKey(p *paper.Paper) {
	if p.Key == "" {
		p.Key = tx.keyOf(p.ID.Base)
	}
	if p.Key != "" || tx.err != nil {
		return
	}
	// Suffixes are given out in order, so as many as there are need not be tried.
	earlier := valueOf[int](tx, `SELECT count(*) FROM cite_keys WHERE key BETWEEN ?1 AND ?1 || 'zzz' AND length(key) <= length(?1) + 3`, paper.NewKey(p.Paper, nil))
	p.Key = paper.NewKey(p.Paper, func(key string) bool {
		earlier--
		return earlier > 26 || valueOf[bool](tx, `SELECT EXISTS (SELECT 1 FROM cite_keys WHERE key = ?1 COLLATE NOCASE)
			OR EXISTS (SELECT 1 FROM entry_clues WHERE clue = 'ref:' || ?1) OR EXISTS (SELECT 1 FROM aliases WHERE alias = 'ref:' || ?1)`, key)
	})
	tx.exec(`INSERT INTO cite_keys VALUES (?, ?)`, p.ID.Base, p.Key)
}
