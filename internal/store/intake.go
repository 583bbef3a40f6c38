package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Placed is where an entry went.
type Placed struct {
	Record arxiv.Paper
	// Changed is set if the paper's entries or files are not what they were.
	Changed bool
	// Repeats is the position, from 1, of an earlier entry of the batch for the same work.
	Repeats int
	// FormerKey is the key that we had made for the paper, if the entry's has taken its place.
	FormerKey string
	// SetAside is set if the entry replaced another, which went to the history.
	SetAside bool
	// Passed is set if this one went there, and the paper keeps the entry that it had.
	Passed bool
}

// intake places a batch of entries.
type intake struct {
	*txn
	first map[string]int // by id, the position of the first entry that went there
	// slots holds, by id and key, what the batch has made of the entry. They are stored last, since a repeat may add fields.
	slots map[[2]string]*slot
	order []*slot
	// wanted is the batch's keys in lower case, which no new key may take.
	wanted map[string]bool
}

type slot struct {
	id    string
	entry paper.Entry
	at    int
}

// AddEntries stores entries and their files, all or none. Each goes to the paper that is its work, or else becomes
// a paper. One that gives an arXiv id goes to that paper only if its record is stored and agrees. No mark changes.
func (s *Store) AddEntries(ctx context.Context, entries []paper.Entry, files [][]string) ([]Placed, error) {
	placed := make([]Placed, len(entries))
	err := s.publish(ctx, func(tx *txn) {
		in := intake{txn: tx, first: map[string]int{}, slots: map[[2]string]*slot{}, wanted: map[string]bool{}}
		for _, e := range entries {
			in.wanted[strings.ToLower(e.Key)] = true
		}
		for i, e := range entries {
			in.place(i, e, files[i], &placed[i])
		}
		for _, slot := range in.order {
			in.settle(slot, &placed[slot.at])
		}
		for i, p := range placed {
			placed[i].Record = in.record(in.text(selectKnownAs, p.Record.ID.Base)).Paper
		}
	})
	return placed, err
}

func (in *intake) place(at int, e paper.Entry, files []string, result *Placed) {
	id := in.paperFor(e)
	result.Record.ID.Base, result.Repeats = id, in.first[id]
	in.first[id] = cmp.Or(in.first[id], at+1)
	for _, path := range files {
		added := in.text(`INSERT OR IGNORE INTO files VALUES (?, ?) RETURNING path`, id, path)
		result.Changed = result.Changed || added != ""
	}
	name := [2]string{id, strings.ToLower(e.Key)}
	earlier := in.slots[name]
	switch {
	case earlier == nil:
		in.slots[name] = &slot{id, e, at}
		in.order = append(in.order, in.slots[name])
	case e.Origin == paper.FromLookup, earlier.entry.Says(e):
	case earlier.entry.Origin == paper.FromLookup:
		earlier.entry = e
	default:
		earlier.entry = withFieldsOf(earlier.entry, e)
		result.Passed = true
		in.setAside(id, e, in.now().UnixMilli())
	}
}

// withFieldsOf adds to an entry the fields that only a repeat of the same type has.
func withFieldsOf(e, repeat paper.Entry) paper.Entry {
	add := func(own, more []paper.Field) []paper.Field {
		return slices.Concat(own, slices.DeleteFunc(slices.Clone(more), func(f paper.Field) bool {
			return slices.ContainsFunc(own, func(has paper.Field) bool { return has.Name == f.Name })
		}))
	}
	if e.Type == repeat.Type && e.Origin == repeat.Origin {
		e.Fields, e.Original = add(e.Fields, repeat.Fields), add(e.Original, repeat.Original)
	}
	return e
}

// paperFor returns the id of the entry's work. It joins the papers that the entry shows to be one, and adds one if there is none.
func (in *intake) paperFor(e paper.Entry) string {
	known, id := in.papersWithEntryLike(e), in.preprintOf(e)
	if len(known) > 0 && (id == "" || slices.Contains(known, id) || e.ArxivID().Base != id && !strings.Contains(known[0], ":")) {
		id = known[0] // arXiv's ids come first, and then DOIs
	}
	if id == "" || strings.HasPrefix(id, "ref:") && e.DOI() != "" {
		id = in.newPaper(e, id)
	}
	// An entry with few fields may be like several editions, which stay apart.
	if len(known) > 0 && known[0] != id && strings.Contains(known[0], ":") {
		in.first[id] = cmp.Or(in.first[id], in.first[known[0]])
		in.joinPapers(known[0], id)
	}
	return id
}

// papersWithEntryLike returns the papers that have an entry for the same work, the surest first.
func (in *intake) papersWithEntryLike(e paper.Entry) (found []string) {
	const query = `SELECT DISTINCT id FROM entry_clues WHERE clue IN (SELECT value FROM json_each(?)) ORDER BY id LIKE '%:%', id`
	for _, id := range in.texts(query, asJSON(e.Clues())) {
		switch all := in.entries(id); {
		case slices.ContainsFunc(all, func(one paper.Entry) bool { return one.Key == e.Key && one.Says(e) }):
			return []string{id}
		case slices.ContainsFunc(all, e.SameWork), in.first[id] == 0 && slices.ContainsFunc(all, e.Revises):
			found = append(found, id)
		}
	}
	return found
}

// preprintOf returns the id of the stored arXiv record that the entry describes, or "".
func (in *intake) preprintOf(e paper.Entry) string {
	title := `title : "` + strings.Join(words.Split(e.Title()), " ") + `"`
	records := collect(in.txn, scanPaper, `SELECT `+recordColumns+` FROM papers AS p WHERE p.n IN (
			SELECT n FROM papers WHERE id = ?1
			UNION SELECT n FROM papers WHERE dois != '' AND lower(dois) = ?2
			UNION SELECT * FROM (SELECT rowid FROM papers_fts WHERE papers_fts MATCH ?3 LIMIT 200)
		) AND p.id NOT LIKE '%:%' ORDER BY p.id != ?1, p.id`, e.ArxivID().Base, strings.ToLower(e.DOI()), title)
	if i := slices.IndexFunc(records, e.Describes); i >= 0 {
		return records[i].ID.Base
	}
	return ""
}

// newPaper adds a paper under the entry's DOI, or else under its key. If the DOI is taken, it returns present, if that is given.
func (in *intake) newPaper(e paper.Entry, present string) string {
	isFree := func(id string) bool {
		return in.text(`SELECT id FROM papers WHERE id = ?1 UNION SELECT id FROM aliases WHERE alias = ?1`, id) == ""
	}
	id := paper.DOIID(e.DOI()).Base
	switch byDOI := e.DOI() != "" && isFree(id); {
	case present != "" && byDOI:
		return id // the join makes its row
	case present != "":
		return present
	case !byDOI:
		key := in.keyFor(e, "")
		id = paper.RefID(key).Base
		for n := 2; !isFree(id); n++ {
			id = paper.RefID(key + "-" + strconv.Itoa(n)).Base
		}
	}
	in.exec(`INSERT OR IGNORE INTO cite_keys VALUES (?, ?)`, id, in.keyFor(e, id))
	in.saveEntry(id, e, in.now().UnixMilli())
	return id
}

// keyFor returns the entry's key if it is usable and no other paper's, and else makes one.
func (in *intake) keyFor(e paper.Entry, id string) string {
	isTaken := func(key string) bool {
		owner := in.text(`SELECT id FROM cite_keys WHERE key = ? COLLATE NOCASE`, key)
		return owner != "" && owner != id
	}
	if paper.IsUsableKey(e.Key) && !isTaken(e.Key) {
		return e.Key
	}
	return paper.NewKey(e.Record(paper.RefID("")), func(key string) bool { return in.wanted[key] || isTaken(key) })
}

// settle stores what the batch made of one entry, among those that its paper has.
func (in *intake) settle(slot *slot, result *Placed) {
	id := in.text(selectKnownAs, slot.id)
	e, all, key := slot.entry, in.entries(id), in.keyOf(id)
	at := slices.IndexFunc(all, func(one paper.Entry) bool { return strings.EqualFold(one.Key, e.Key) })
	if at < 0 && all != nil && e.Key == key {
		at = 0
	}
	isCitable := paper.IsUsableKey(e.Key)
	switch {
	case e.Origin == paper.FromLookup && (all != nil && (all[0].Digest == "" || e.Digest != "") || !strings.Contains(id, ":") && e.Venue() == ""):
		return
	case all == nil, all[0].Origin == paper.FromLookup:
		all = in.lead(id, e, result)
	case at < 0 && isCitable && (e.Origin == paper.FromBibTeX || e.Origin == all[0].Origin && e.Origin != paper.FromPlain):
		all = append(all, e)
	case at < 0, all[at].Origin != e.Origin && e.Key != key:
		if !slices.ContainsFunc(all, e.Says) {
			result.Passed = true
			in.setAside(id, e, in.now().UnixMilli())
		}
		return
	case all[at].Says(e), all[at].Key != e.Key, all[at].Origin != e.Origin && (e.Origin != paper.FromBibTeX || isConversion(all[at], e)):
		return // it is there, or is our own export of it
	case onlyAdds(e, all[at]):
		all[at] = e
	default:
		result.SetAside = true
		in.setAside(id, all[at], in.now().UnixMilli())
		all[at] = e
	}
	result.Changed = true
	all[0].Others = all[1:]
	in.saveEntry(id, all[0], in.now().UnixMilli())
}

// isConversion reports whether e is a stored entry of another format, as we write it in BibTeX.
func isConversion(stored, e paper.Entry) bool {
	return stored.Type == e.Type && !slices.ContainsFunc(e.Shared().Fields, func(f paper.Field) bool {
		return !slices.Contains(stored.Fields, f) && f.Name != "eprint" && f.Name != "archiveprefix"
	})
}

// onlyAdds reports whether e has all that the stored entry says.
func onlyAdds(e, stored paper.Entry) bool {
	return stored.Type == e.Type && !slices.ContainsFunc(stored.Shared().Fields, func(f paper.Field) bool { return !slices.Contains(e.Fields, f) })
}

// lead returns the entries of a paper that gets its first from the user. A BibTeX key takes the place of one that
// we made. A key that the user gave the paper earlier stays, so that both can be cited.
func (in *intake) lead(id string, e paper.Entry, result *Placed) []paper.Entry {
	former, key := in.keyOf(id), in.keyFor(e, id)
	if key != e.Key || key == former || former != "" && e.Origin != paper.FromBibTeX && !strings.HasPrefix(former, "anon") {
		return []paper.Entry{e}
	}
	isMade := strings.HasPrefix(former, paper.NewKey(in.record(id).Paper, nil)) || strings.HasPrefix(former, "anon")
	if former != "" && !strings.EqualFold(former, key) && !isMade {
		first := e
		first.Key = former
		return []paper.Entry{first, e}
	}
	result.FormerKey = former
	in.exec(`INSERT OR REPLACE INTO cite_keys VALUES (?1, ?2);
		INSERT OR IGNORE INTO aliases SELECT 'ref:' || ?3, ?1 WHERE ?3 != '' AND 'ref:' || ?3 != ?1`, id, key, former)
	return []paper.Entry{e}
}

// AddLookedUp returns the id of the paper that a catalog's entry is for, and adds that paper if there is none. One that is there stays as it is.
func (s *Store) AddLookedUp(ctx context.Context, e paper.Entry) (id arxiv.ID, err error) {
	err = s.write(ctx, func(tx *txn) {
		in := intake{txn: tx, first: map[string]int{}}
		id.Base = in.paperFor(e)
	})
	return id, err
}
