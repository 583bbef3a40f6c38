package store

import (
	"cmp"
	"context"
	"database/sql"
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
	*Store
	tx    *sql.Tx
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
	err := s.publish(ctx, func(tx *sql.Tx) error {
		in := intake{Store: s, tx: tx, first: map[string]int{}, slots: map[[2]string]*slot{}, wanted: map[string]bool{}}
		for _, e := range entries {
			in.wanted[strings.ToLower(e.Key)] = true
		}
		for i, e := range entries {
			if err := in.place(i, e, files[i], &placed[i]); err != nil {
				return err
			}
		}
		for _, slot := range in.order {
			if err := in.settle(slot, &placed[slot.at]); err != nil {
				return err
			}
		}
		return in.readRecords(placed)
	})
	return placed, err
}

func (in *intake) readRecords(placed []Placed) error {
	for i, p := range placed {
		id, err := textOf(in.tx, selectKnownAs, p.Record.ID.Base)
		if err != nil {
			return err
		}
		records, err := recordsByID(context.Background(), in.tx, []string{id})
		if err != nil {
			return err
		}
		placed[i].Record = records[id].Paper
	}
	return nil
}

func (in *intake) place(at int, e paper.Entry, files []string, result *Placed) error {
	id, err := in.paperFor(e)
	if err != nil {
		return err
	}
	result.Record.ID.Base, result.Repeats = id, in.first[id]
	in.first[id] = cmp.Or(in.first[id], at+1)
	for _, path := range files {
		added, err := textOf(in.tx, `INSERT OR IGNORE INTO files VALUES (?, ?) RETURNING path`, id, path)
		if err != nil {
			return err
		}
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
		return in.setAside(id, e)
	}
	return nil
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

// setAside puts an entry in the history, once.
func (in *intake) setAside(id string, e paper.Entry) error {
	text := strings.TrimSpace(e.Shared().BibTeX())
	if known, err := textOf(in.tx, `SELECT why FROM earlier_notes WHERE subject = ? AND note = ?`, id, text); known != "" || err != nil {
		return err
	}
	return in.addEarlierNote(in.tx, id, text, "replaced")
}

// paperFor returns the id of the entry's work. It joins the papers that the entry shows to be one, and adds one if there is none.
func (in *intake) paperFor(e paper.Entry) (string, error) {
	known, err := in.papersWithEntryLike(e)
	if err != nil {
		return "", err
	}
	id, err := in.preprintOf(e)
	if err != nil {
		return "", err
	}
	if len(known) > 0 && (id == "" || slices.Contains(known, id) || e.ArxivID().Base != id && !strings.Contains(known[0], ":")) {
		id = known[0] // arXiv's ids come first, and then DOIs
	}
	if id == "" || strings.HasPrefix(id, "ref:") && e.DOI() != "" {
		if id, err = in.newPaper(e, id); err != nil {
			return "", err
		}
	}
	// An entry with few fields may be like several editions, which stay apart.
	if len(known) > 0 && known[0] != id && strings.Contains(known[0], ":") {
		in.first[id] = cmp.Or(in.first[id], in.first[known[0]])
		err = joinPapers(in.tx, known[0], id)
	}
	return id, err
}

// papersWithEntryLike returns the papers that have an entry for the same work, the surest first.
func (in *intake) papersWithEntryLike(e paper.Entry) (found []string, err error) {
	ids, err := collect(context.Background(), in.tx, scanValue[string],
		`SELECT DISTINCT id FROM entry_clues WHERE clue IN (SELECT value FROM json_each(?)) ORDER BY id LIKE '%:%', id`, asJSON(cluesOfEntry(e)))
	for _, id := range ids {
		stored, err := entryOf(in.tx, id)
		if err != nil {
			return nil, err
		}
		all := stored.All()
		switch {
		case slices.ContainsFunc(all, func(one paper.Entry) bool { return one.Key == e.Key && one.Says(e) }):
			return []string{id}, nil
		case slices.ContainsFunc(all, e.SameWork), in.first[id] == 0 && slices.ContainsFunc(all, e.Revises):
			found = append(found, id)
		}
	}
	return found, err
}

// preprintOf returns the id of the stored arXiv record that the entry describes, or "".
func (in *intake) preprintOf(e paper.Entry) (string, error) {
	title := `title : "` + strings.Join(words.Split(e.Title()), " ") + `"`
	records, err := collect(context.Background(), in.tx, scanPaper, `SELECT `+recordColumns+` FROM papers AS p WHERE p.n IN (
			SELECT n FROM papers WHERE id = ?1
			UNION SELECT n FROM papers WHERE dois != '' AND lower(dois) = ?2
			UNION SELECT * FROM (SELECT rowid FROM papers_fts WHERE papers_fts MATCH ?3 LIMIT 200)
		) AND p.id NOT LIKE '%:%' ORDER BY p.id != ?1, p.id`, e.ArxivID().Base, strings.ToLower(e.DOI()), title)
	if i := slices.IndexFunc(records, e.Describes); i >= 0 {
		return records[i].ID.Base, err
	}
	return "", err
}

// newPaper adds a paper under the entry's DOI, or else under its key. If the DOI is taken, it returns present, if that is given.
func (in *intake) newPaper(e paper.Entry, present string) (string, error) {
	isFree := func(id arxiv.ID) (bool, error) {
		taken, err := textOf(in.tx, `SELECT id FROM papers WHERE id = ?1 UNION SELECT id FROM aliases WHERE alias = ?1`, id.Base)
		return taken == "", err
	}
	if id := paper.DOIID(e.DOI()); e.DOI() != "" {
		switch free, err := isFree(id); {
		case err != nil, present != "" && !free:
			return present, err
		case present != "":
			return id.Base, nil // the join makes its row
		case free:
			return id.Base, in.addPaper(id.Base, e)
		}
	}
	key, err := in.keyFor(e, "")
	id := paper.RefID(key)
	for n := 2; err == nil; n++ {
		var free bool
		if free, err = isFree(id); free && err == nil {
			return id.Base, in.addPaper(id.Base, e)
		}
		id = paper.RefID(key + "-" + strconv.Itoa(n))
	}
	return "", err
}

func (in *intake) addPaper(id string, e paper.Entry) error {
	key, err := in.keyFor(e, id)
	if err == nil {
		err = execute(in.tx, `INSERT OR IGNORE INTO cite_keys VALUES (?, ?)`, id, key)
	}
	if err != nil {
		return err
	}
	return saveEntry(in.tx, id, e, in.now().UnixMilli())
}

// keyFor returns the entry's key if it is usable and no other paper's, and else makes one.
func (in *intake) keyFor(e paper.Entry, id string) (key string, err error) {
	isTaken := func(key string) bool {
		var owner string
		if err == nil {
			owner, err = textOf(in.tx, `SELECT id FROM cite_keys WHERE key = ? COLLATE NOCASE`, key)
		}
		return owner != "" && owner != id
	}
	if paper.IsUsableKey(e.Key) && !isTaken(e.Key) {
		return e.Key, err
	}
	key = paper.NewKey(e.Record(paper.RefID("")), func(key string) bool { return in.wanted[key] || isTaken(key) })
	return key, err
}

// settle stores what the batch made of one entry, among those that its paper has.
func (in *intake) settle(slot *slot, result *Placed) error {
	id, err := textOf(in.tx, selectKnownAs, slot.id)
	if err != nil {
		return err
	}
	stored, err := entryOf(in.tx, id)
	if err != nil {
		return err
	}
	e := slot.entry
	var all []paper.Entry
	if stored != nil {
		all = stored.All()
	}
	key, err := keyOf(in.tx, id)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(one paper.Entry) bool { return strings.EqualFold(one.Key, e.Key) })
	if at < 0 && stored != nil && e.Key == key {
		at = 0
	}
	isCitable := paper.IsUsableKey(e.Key)
	switch {
	case e.Origin == paper.FromLookup && (stored != nil && (stored.Digest == "" || e.Digest != "") || !strings.Contains(id, ":") && e.Venue() == ""):
		return nil
	case stored == nil, stored.Origin == paper.FromLookup:
		all, err = in.lead(id, e, result)
	case at < 0 && isCitable && (e.Origin == paper.FromBibTeX || e.Origin == stored.Origin && e.Origin != paper.FromPlain):
		all = append(all, e)
	case at < 0, all[at].Origin != e.Origin && e.Key != key:
		if slices.ContainsFunc(all, e.Says) {
			return nil
		}
		result.Passed = true
		return in.setAside(id, e)
	case all[at].Says(e), all[at].Key != e.Key, all[at].Origin != e.Origin && (e.Origin != paper.FromBibTeX || isConversion(all[at], e)):
		return nil // it is there, or is our own export of it
	case onlyAdds(e, all[at]):
		all[at] = e
	default:
		result.SetAside, err = true, in.setAside(id, all[at])
		all[at] = e
	}
	if err != nil {
		return err
	}
	result.Changed = true
	all[0].Others = all[1:]
	return saveEntry(in.tx, id, all[0], in.now().UnixMilli())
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
func (in *intake) lead(id string, e paper.Entry, result *Placed) ([]paper.Entry, error) {
	former, err := keyOf(in.tx, id)
	if err != nil {
		return nil, err
	}
	key, err := in.keyFor(e, id)
	if err != nil || key != e.Key || key == former || former != "" && e.Origin != paper.FromBibTeX && !strings.HasPrefix(former, "anon") {
		return []paper.Entry{e}, err
	}
	records, err := recordsByID(context.Background(), in.tx, []string{id})
	if err != nil {
		return nil, err
	}
	isMade := strings.HasPrefix(former, paper.NewKey(records[id].Paper, nil)) || strings.HasPrefix(former, "anon")
	if former != "" && !strings.EqualFold(former, key) && !isMade {
		first := e
		first.Key = former
		return []paper.Entry{first, e}, nil
	}
	result.FormerKey = former
	return []paper.Entry{e}, execute(in.tx, `INSERT OR REPLACE INTO cite_keys VALUES (?1, ?2);
		INSERT OR IGNORE INTO aliases SELECT 'ref:' || ?3, ?1 WHERE ?3 != '' AND 'ref:' || ?3 != ?1`, id, key, former)
}

// AddLookedUp returns the id of the paper that a catalog's entry is for, and adds that paper if there is none. One that is there stays as it is.
func (s *Store) AddLookedUp(ctx context.Context, e paper.Entry) (id arxiv.ID, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		in := intake{Store: s, tx: tx, first: map[string]int{}}
		id.Base, err = in.paperFor(e)
		return err
	})
	return id, err
}
