package store

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store/replica"
)

// This file merges papers: their records and entries, and which of them are one work.

const selectAliases = `SELECT alias, id FROM aliases`

// saveEntries also puts in the history an entry that a later one with its key has displaced.
func (m *merger) saveEntries(known registers, touched []replica.Item) {
	for _, item := range touched {
		r := known[item]
		value := r.Value(replica.Entries)
		if value == replica.Gone {
			continue
		}
		merged := replica.Entry(value)
		m.saveEntry(item.Subject, merged, r[len(r)-1].TimeMS)
		m.newEntries = append(m.newEntries, item.Subject)
		for _, edit := range r {
			if edit.Value == replica.Gone || edit.Value == value {
				continue
			}
			for _, e := range replica.Entry(edit.Value).All() {
				if e.Origin == paper.FromLookup || slices.ContainsFunc(merged.All(), e.Says) {
					continue
				}
				m.notify("the entry %s was imported in two forms; the later one is used, and papersift shortlist history has the other", e.Key)
				m.setAside(item.Subject, e, edit.TimeMS)
			}
		}
	}
}

// addRecords stores the records that new edits are about, unless the library has as late a version.
func (m *merger) addRecords(records []arxiv.Paper, fresh []replica.Edit) {
	wanted := map[string]bool{}
	for _, e := range fresh {
		wanted[e.Subject] = true
		if e.Kind == "aliases" {
			wanted[replica.Text(e.Value)] = true
		}
	}
	records = slices.DeleteFunc(slices.Clone(records), func(p arxiv.Paper) bool { return !wanted[p.ID.Base] })
	stored := m.records(BaseIDs(records))
	m.savePapers(slices.DeleteFunc(records, func(p arxiv.Paper) bool {
		r, known := stored[p.ID.Base]
		return known && r.ID.Version >= p.ID.Version && r.Title != p.ID.Base
	}), time.Time{})
	if len(m.newEntries) > 0 {
		m.joinPreprints(collect(m.txn, scanRecord,
			`SELECT `+recordColumns+` FROM papers AS p WHERE id IN (`+papersWorkedOn+`) AND id NOT GLOB '*:*' ORDER BY id`))
	}
}

// presentID follows aliases, of which two libraries may have made a chain or even a ring.
func presentID(aliases map[string]string, id string) string {
	var seen []string
	for aliases[id] != "" {
		if at := slices.Index(seen, id); at >= 0 {
			return slices.Min(seen[at:])
		}
		seen = append(seen, id)
		id = aliases[id]
	}
	return id
}

// joinAliases moves to its paper whatever is stored under an alias.
func (m *merger) joinAliases() {
	aliases := m.pairs(selectAliases)
	if len(aliases) == 0 {
		return
	}
	inUse := m.pairs(selectAliases + ` WHERE id IN (SELECT alias FROM aliases) OR alias IN (SELECT id FROM marks UNION SELECT id FROM cite_keys
		UNION SELECT subject FROM earlier_notes UNION ` + papersWorkedOn + `) OR EXISTS (SELECT 1 FROM papers WHERE id = alias)`)
	for _, alias := range slices.Sorted(maps.Keys(inUse)) {
		if into := presentID(aliases, alias); m.isOtherWork(alias, into) {
			delete(aliases, alias)
			m.exec(`DELETE FROM aliases WHERE alias = ?`, alias)
		} else {
			m.joinPapers(alias, into)
		}
	}
}

// joinDuplicates joins a paper that has come to one that is the same work, imported here under another id.
func (m *merger) joinDuplicates() {
	pairs := m.pairs(`WITH came AS (SELECT value AS id FROM json_each(?))
		SELECT a.id, min(b.id) FROM came CROSS JOIN entry_clues AS a USING (id) CROSS JOIN entry_clues AS b USING (clue)
		WHERE clue NOT GLOB 'ref:*' AND b.id NOT IN came GROUP BY a.id`, asJSON(paper.List(m.newEntries)))
	for _, id := range slices.Sorted(maps.Keys(pairs)) {
		into, from := min(id, pairs[id]), max(id, pairs[id]) // a DOI goes before a "ref:"
		if !strings.Contains(from, ":") {
			into, from = from, into
		}
		a, b := m.entry(into), m.entry(from)
		// An entry with few fields may be like several editions, so every one must agree.
		if a != nil && b != nil && strings.Contains(from, ":") && agreeing(*a, *b) == len(a.All())*len(b.All()) {
			m.joinPapers(from, into)
		}
	}
}

// isOtherWork reports whether a "ref:" that stands for a paper in one library is another paper in the other.
func (m *merger) isOtherWork(alias, id string) bool {
	e := m.entry(alias)
	if e == nil || !strings.HasPrefix(alias, "ref:") {
		return false
	}
	theirs := m.entry(id)
	return (theirs == nil || agreeing(*e, *theirs) == 0) && !e.Describes(m.record(id).Paper)
}

// agreeing counts the pairs of two papers' entries that are for one work.
func agreeing(a, b paper.Entry) (pairs int) {
	for _, one := range a.All() {
		for _, other := range b.All() {
			if one.Says(other) || one.SameWork(other) {
				pairs++
			}
		}
	}
	return pairs
}

// completePapers gives a bare record to a paper that came with none, or its marks could not be listed.
func (m *merger) completePapers() {
	ids := m.texts(`SELECT id FROM (` + papersWorkedOn + `) WHERE id NOT IN (SELECT id FROM papers)`)
	var bare []arxiv.Paper
	for _, id := range ids {
		bare = append(bare, arxiv.Paper{ID: arxiv.ID{Base: id}, Title: id})
	}
	m.savePapers(bare, time.Time{})
	m.exec(`INSERT INTO watched SELECT id, version FROM papers
		WHERE id IN (SELECT id FROM marks WHERE mark = 'kept' EXCEPT SELECT id FROM watched) AND id NOT GLOB '*:*'`)
}

// separateNamesakes finds different works that two libraries imported under one key, and so under one "ref:" id.
// It returns the edits that move the later one, with all that its library holds on it, to an id and a key of its own.
// Both libraries make the very same edits. A paper that moves here is taken out of keys, since it has been reported.
func (m *merger) separateNamesakes(incoming, fresh []replica.Edit, keys map[string]string) (moves []replica.Edit) {
	touched, theirs, ours := byRef(fresh), byRef(incoming), map[string][]replica.Edit{}
	if len(touched) > 0 {
		ours = byRef(collect(m.txn, scanEdit, selectEdits+`WHERE subject GLOB 'ref:*' ORDER BY n`))
	}
	isEntry := func(e replica.Edit) bool { return e.Kind == "entries" }
	for _, id := range slices.Sorted(maps.Keys(touched)) {
		i, j := slices.IndexFunc(ours[id], isEntry), slices.IndexFunc(theirs[id], isEntry)
		if i < 0 || j < 0 {
			continue
		}
		own, other := ours[id][i], theirs[id][j]
		a, b := replica.Entry(own.Value), replica.Entry(other.Value)
		if own.SharesPastWith(other) || agreeing(a, b) > 0 || a.Revises(b) || b.Revises(a) {
			continue
		}
		later, edits := other, theirs[id]
		if replica.Earlier(own, other) > 0 {
			later, edits = own, ours[id]
		}
		letters := lettersFor(replica.Entry(later.Value).Title())
		for _, e := range edits {
			moved := replica.Edit{Kind: e.Kind, Item: replica.Item{Subject: id + letters, Part: e.Part}, Value: e.Value, TimeMS: e.TimeMS}
			if e.Kind == "keys" {
				moved.Value = replica.Encode(replica.Text(e.Value) + letters)
			}
			moves = append(moves, replica.Register{}.Successor(moved), replica.Register{e}.Successor(replica.Edit{Kind: e.Kind, Item: e.Item, Value: replica.Gone}))
		}
		if later.ID == own.ID {
			m.reportTakenKey(id+letters, keys[id], keys[id]+letters, "another work")
			delete(keys, id)
		}
	}
	return moves
}

// byRef groups what stands on the papers that have only an entry.
func byRef(edits []replica.Edit) map[string][]replica.Edit {
	groups := map[string][]replica.Edit{}
	for _, e := range edits {
		if strings.HasPrefix(e.Subject, "ref:") && e.Value != replica.Gone && slices.ContainsFunc(kinds, func(k kind) bool { return k.name == e.Kind && k.onPapers }) {
			groups[e.Subject] = append(groups[e.Subject], e)
		}
	}
	return groups
}
