package store

import (
	"context"
	"database/sql"
	"iter"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store/replica"
)

// The rest of the store knows nothing of the table of edits. It is brought up to date by comparing it with the others.

const (
	selectEdits    = `SELECT kind, subject, part, value, time_ms, id, replaces FROM edits `
	papersWorkedOn = `SELECT id FROM marks WHERE mark != '' UNION SELECT id FROM notes UNION SELECT id FROM entries UNION SELECT id FROM files
		UNION SELECT id FROM highlights`
	// selectGeneration rises whenever the edits change.
	selectGeneration = `SELECT coalesce(max(n), 0) FROM edits`
	// selectStamp changes whenever the user's work may have. Not every write raises the revision.
	selectStamp = `SELECT json_array(n, (SELECT count(*) FROM cite_keys), (SELECT max(rowid) FROM cite_keys),
		(SELECT max(rowid) FROM claim_reviews), (SELECT max(n) FROM earlier_notes)) FROM revision`
)

func scanEdit(rows *sql.Rows) (e replica.Edit, err error) {
	var replaces string
	err = rows.Scan(&e.Kind, &e.Subject, &e.Part, &e.Value, &e.TimeMS, &e.ID, &replaces)
	e.Replaces = split(replaces, " ")
	return e, err
}

// registers is the edits of one kind.
type registers map[replica.Item]replica.Register

// compare returns a kind's registers, and the edits that would make them show what its tables do.
func (tx *txn) compare(k kind) (known registers, made []replica.Edit) {
	known = registers{}
	var recorded []replica.Item
	for e := range (WorkReader{tx}).Edits(k.name) {
		known[e.Item], _ = known[e.Item].With(e)
		if e.Value != replica.Gone && !k.onlyGrows {
			recorded = append(recorded, e.Item)
		}
	}
	present := make(map[replica.Item]bool, len(known))
	var last replica.Edit
	for e := range k.read(tx) {
		if present[e.Item] {
			continue
		}
		present[e.Item] = true
		r := known[e.Item]
		shown := r.Value(k.ruleFor(e.Item))
		if e.Value != shown {
			e.Value = replica.Canonical(e.Value)
		}
		standing := r.First()
		follows := k.ordered && e.Subject == last.Subject
		if e.Value != shown || follows && replica.Earlier(standing, last) < 0 {
			if follows {
				e.TimeMS = max(e.TimeMS, last.TimeMS+1)
			}
			standing = r.Successor(e)
			made = append(made, standing)
		}
		last = standing
	}
	for _, item := range recorded {
		if !present[item] {
			present[item] = true
			made = append(made, known[item].Successor(replica.Edit{Kind: k.name, Item: item, Value: replica.Gone, TimeMS: tx.now().UnixMilli()}))
		}
	}
	return known, made
}

// saveEdits adds edits, and deletes those that they replace.
func (tx *txn) saveEdits(edits []replica.Edit) {
	insert, release := tx.inserter(`INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)`)
	defer release()
	var replaced []string
	for _, e := range edits {
		insert(e.Kind, e.Subject, e.Part, e.Value, e.TimeMS, e.ID, strings.Join(e.Replaces, " "))
		replaced = append(replaced, e.Replaces...)
	}
	if len(replaced) > 0 {
		tx.exec(`DELETE FROM edits WHERE id IN (SELECT value FROM json_each(?))`, asJSON(replaced))
	}
}

// RecordEdits brings the edits up to date with what the user has done, and returns a
// number that rises whenever they change. It costs next to nothing if nothing was done.
func (s *Store) RecordEdits(ctx context.Context) (generation int64, err error) {
	var stamp, recorded string
	_, err = read(ctx, s, scanInto(&stamp, &recorded, &generation),
		`SELECT (`+selectStamp+`), coalesce((SELECT state FROM backup_state WHERE name = 'recorded'), ''), (`+selectGeneration+`)`)
	if err != nil || stamp == recorded {
		return generation, err
	}
	findAll := func(tx *txn) (all [][]replica.Edit) {
		for _, k := range kinds {
			if _, made := tx.compare(k); len(made) > 0 {
				all = append(all, made)
			}
		}
		return all
	}
	made, err := view(ctx, s, findAll) // the slow part keeps no writer waiting
	if err != nil || len(made) == 0 && generation == 0 {
		return 0, err
	}
	err = s.write(ctx, func(tx *txn) {
		if valueOf[int64](tx, selectGeneration) != generation { // another process has recorded or merged meanwhile
			made = findAll(tx)
		}
		for _, ofOneKind := range made {
			tx.saveEdits(ofOneKind)
		}
		tx.exec(`INSERT OR REPLACE INTO backup_state VALUES ('recorded', ?)`, stamp)
		generation = valueOf[int64](tx, selectGeneration)
	})
	return generation, err
}

// Work is all that the user made.
type Work struct {
	Edits []replica.Edit
	// Papers are arXiv's records of what the edits are about, with no abstract but the opening of one that tells of a withdrawal.
	Papers []arxiv.Paper
}

// WorkReader gives what RecordEdits last found, one piece at a time.
type WorkReader struct{ tx *txn }

// ReadWork calls use with a reader that sees the work as it was at one moment. After an error its lists end early.
func (s *Store) ReadWork(ctx context.Context, use func(WorkReader)) error {
	_, err := view(ctx, s, func(tx *txn) bool {
		snapshot, err := s.reader.BeginTx(tx.ctx, nil)
		if tx.check(err); err == nil {
			defer snapshot.Rollback()
			tx.db = snapshot
			use(WorkReader{tx})
		}
		return true
	})
	return err
}

// Edits yields those of one kind, the earliest recorded first.
func (r WorkReader) Edits(kind string) iter.Seq[replica.Edit] {
	return each(r.tx, scanEdit, selectEdits+`WHERE kind = ? ORDER BY n`, kind)
}

// Papers yields the records, as Work has them.
func (r WorkReader) Papers() iter.Seq[arxiv.Paper] {
	scan := func(rows *sql.Rows) (arxiv.Paper, error) {
		p, err := scanPaper(rows)
		if (arxiv.Paper{ID: p.ID, Abstract: p.Abstract}).Standing() != arxiv.Withdrawn {
			p.Abstract = ""
		}
		return p, err
	}
	columns := strings.Replace(recordColumns, "p.abstract", "substr(p.abstract, 1, 160)", 1)
	return each(r.tx, scan, `SELECT `+columns+` FROM papers AS p
		WHERE id IN (`+papersWorkedOn+` UNION SELECT subject FROM earlier_notes UNION SELECT id FROM aliases) AND id NOT GLOB '*:*'`)
}

// Unseen leaves out the edits that the store has, and those that it has replaced, which it counts.
func (s *Store) Unseen(ctx context.Context, edits []replica.Edit) (fresh []replica.Edit, outdated int, err error) {
	stands, err := view(ctx, s, func(tx *txn) map[string]bool {
		stands := make(map[string]bool, len(edits))
		for rows := range tx.rows(`SELECT id, replaces FROM edits`) {
			var id, replaces string
			tx.check(rows.Scan(&id, &replaces))
			stands[id] = true
			for _, old := range split(replaces, " ") {
				stands[old] = false
			}
		}
		return stands
	})
	return slices.DeleteFunc(slices.Clone(edits), func(e replica.Edit) bool {
		standing, seen := stands[e.ID]
		if seen && !standing {
			outdated++
		}
		return seen
	}), outdated, err
}
