package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/store/replica"
)

// Merged says what another library's work changed in this one.
type Merged struct {
	Changed  map[string]int // items, by kind
	Outdated int            // edits that this library had replaced or removed already
}

// merger is one merge, in one transaction.
type merger struct {
	*txn
	keys       registers // nil unless one has come
	newEntries []string  // the ids of the papers whose entries have come
	notices    []string
}

// Merge takes in another library's work, all or none. What it has to decide for the user goes to Notices.
func (s *Store) Merge(ctx context.Context, w Work) (Merged, error) {
	fresh, outdated, err := s.Unseen(ctx, w.Edits)
	merged := Merged{Changed: map[string]int{}, Outdated: outdated}
	if err != nil || len(fresh) == 0 {
		return merged, err
	}
	if _, err := s.RecordEdits(ctx); err != nil {
		return merged, err
	}
	return merged, s.publish(ctx, func(tx *txn) {
		m := &merger{txn: tx}
		keysBefore, namesBefore := m.pairs(selectKeys), m.pairs(selectProjectNames)
		byKind := map[string][]replica.Edit{}
		for _, e := range slices.Concat(fresh, m.separateNamesakes(w.Edits, fresh, keysBefore)) {
			byKind[e.Kind] = append(byKind[e.Kind], e)
		}
		for _, k := range kinds {
			if changed := m.take(k, byKind[k.name]); changed > 0 {
				merged.Changed[k.name] = changed
			}
		}
		// What these change counts as an edit made here. Every library decides alike, so such edits do not conflict.
		m.settleProjects(namesBefore)
		m.reportProjectNames(namesBefore)
		m.addRecords(w.Papers, fresh)
		m.joinAliases()
		m.joinDuplicates()
		m.completePapers()
		m.settleKeys()
		m.reportKeys(keysBefore)
		m.exec(`INSERT INTO notices SELECT value, ?, 0 FROM json_each(?) WHERE type = 'text'`, s.now().UnixMilli(), asJSON(m.notices))
	})
}

func (m *merger) notify(format string, args ...any) {
	m.notices = append(m.notices, fmt.Sprintf(format, args...))
}

// take merges the edits of one kind, and counts the items that now show another value.
func (m *merger) take(k kind, edits []replica.Edit) (changed int) {
	if len(edits) == 0 {
		return 0
	}
	known, saved := m.compare(k)
	for _, e := range saved {
		known[e.Item], _ = known[e.Item].With(e)
	}
	var touched []replica.Item
	before := map[replica.Item]string{}
	for _, e := range edits {
		r, isNew := known[e.Item].With(e)
		if !isNew {
			continue
		}
		if _, again := before[e.Item]; !again {
			before[e.Item] = known[e.Item].Value(k.ruleFor(e.Item))
			touched = append(touched, e.Item)
		}
		known[e.Item] = r
		saved = append(saved, e)
	}
	rows := make([][]any, len(touched))
	for i, item := range touched {
		r := known[item]
		value := r.Value(k.ruleFor(item))
		rows[i] = []any{item.Subject, item.Part, value, r[len(r)-1].TimeMS}
		if value != before[item] {
			changed++
		}
	}
	m.saveEdits(saved)
	if k.put != "" {
		const items = `(SELECT key AS position, value ->> 0 AS subject, value ->> 1 AS part,
			nullif(value ->> 2, 'null') AS value, value ->> 3 AS time_ms FROM json_each(?1))`
		put := strings.NewReplacer("$items", items, "$now", strconv.FormatInt(m.now().UnixMilli(), 10)).Replace(k.put)
		m.exec(put, asJSON(rows))
	}
	if k.settle != nil {
		k.settle(m, known, touched)
	}
	return changed
}

func (m *merger) reportNotes(known registers, touched []replica.Item) {
	for _, item := range touched {
		r := known[item]
		if texts := r.Values(); len(texts) > 1 && !slices.Contains(texts, r.Value(replica.AllTexts)) {
			m.notify("the note on %s was edited in two places, and now has both texts", item.Subject)
		}
	}
}

func (m *merger) reportRemarks(known registers, touched []replica.Item) {
	for _, item := range touched {
		r := known[item]
		isMerged := func(value string) bool { return replica.Note(value) == replica.Note(r.Value(replica.Noted)) }
		if values := r.Values(); len(values) > 1 && !slices.ContainsFunc(values, isMerged) {
			m.notify("a remark on a highlight in %s was edited in two places, and now has both texts", item.Subject)
		}
	}
}

const selectProjectNames = `SELECT uid, name FROM projects WHERE NOT removed`

// reportProjectNames names every project that the merge has renamed, whichever library chose the name.
func (m *merger) reportProjectNames(before map[string]string) {
	after := m.pairs(selectProjectNames)
	for _, uid := range slices.Sorted(maps.Keys(before)) {
		if name := after[uid]; name != "" && name != before[uid] {
			m.notify("the project %q is now named %q, to agree with another library", before[uid], name)
		}
	}
}

// settleProjects leaves at least one project, and no two of one name.
// A project is taken out of names once the loss of that name has been reported.
func (m *merger) settleProjects(names map[string]string) {
	revived := m.texts(`UPDATE projects SET removed = 0
		WHERE uid = (SELECT min(uid) FROM projects) AND NOT EXISTS (SELECT 1 FROM projects WHERE NOT removed) RETURNING name`)
	for _, name := range revived {
		m.notify("every project had been removed in one place or another, so %q is back", name)
	}
	type project struct{ uid, name string }
	live := collect(m.txn, scanFields(func(p *project) []any { return []any{&p.uid, &p.name} }),
		`SELECT uid, name FROM projects WHERE NOT removed ORDER BY uid != lower(name), uid`)
	for i, p := range live {
		isNamed := func(other project) bool { return strings.EqualFold(other.name, live[i].name) }
		if !slices.ContainsFunc(live[:i], isNamed) {
			continue
		}
		for n := 2; slices.ContainsFunc(live[:i], isNamed) || slices.ContainsFunc(live[i+1:], isNamed); n++ {
			live[i].name = fmt.Sprintf("%s-%d", p.name, n)
		}
		m.notify("two projects were named %q, so one is now %q", p.name, live[i].name)
		if names[p.uid] == p.name {
			delete(names, p.uid)
		}
		m.exec(`UPDATE projects SET name = ? WHERE uid = ?`, live[i].name, p.uid)
	}
	left := m.texts(`SELECT name FROM projects JOIN current_project USING (n) WHERE removed`)
	for _, name := range left {
		m.notify("the current project, %q, was removed elsewhere; papersift project list shows where you are now", name)
	}
	m.exec(leaveRemovedProject)
}
