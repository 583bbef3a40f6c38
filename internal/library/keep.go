package library

import (
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// KeepArgs names papers to keep, and what to add to each.
type KeepArgs struct {
	IDs  []string
	Tags []string
	Note *string
	// Replace makes Note, and the note that an entry brings, take the place of a paper's own.
	Replace bool
	Entries []Incoming
}

// maxImportedChars limits the note that an entry brings. It is above what can
// be typed, since a merged note or a book's highlights may be longer than that.
const maxImportedChars = 10 * paper.MaxNoteChars

// Keep fetches papers and puts those that exist on the shortlist. The tags and the note are added to a paper's own.
//
// It keeps every entry, and adds nothing the second time. It asks arXiv only about the entries that give an
// arXiv id. One whose id arXiv does not confirm is kept as a paper of its own, and is joined to the preprint
// when that is seen. The result has each paper once, and in Taken each entry, in order.
// The result's notes say what was replaced, and what could not be taken over.
func (l *Library) Keep(ctx context.Context, args KeepArgs) (GetResult, error) {
	change := Change{Mark: new(paper.Kept), AddTags: args.Tags}
	if args.Note != nil {
		change.AddNote = *args.Note
	}
	if err := change.check(); err != nil {
		return GetResult{}, err
	}
	r, err := GetResult{Source: FromCache}, error(nil)
	switch {
	case len(args.Entries) == 0:
		r, err = l.Get(ctx, GetArgs{IDs: args.IDs})
	case len(args.IDs) > 0:
		r, err = l.get(ctx, args.IDs)
	}
	if err == nil && len(r.lookedUp) > 0 { // the preprint of a DOI is now to be cited as published
		_, err = l.store.AddEntries(ctx, r.lookedUp, make([][]string, len(r.lookedUp)))
	}
	if err == nil && len(args.Entries) > 0 {
		err = l.placeEntries(ctx, args.Entries, &r)
	}
	if err != nil {
		return r, err
	}
	if r.Papers, err = l.Refreshed(ctx, r.Papers); err != nil { // an entry may have joined two
		return r, err
	}
	isListed := map[string]bool{}
	r.Papers = slices.DeleteFunc(r.Papers, func(p paper.Paper) bool { return isRepeat(isListed, p.ID.Base) })
	entries := map[string][]Incoming{}
	for i, t := range r.Taken {
		entries[t.ID] = append(entries[t.ID], args.Entries[i])
	}
	edits, err := l.store.EditMarks(ctx, paper.Records(r.Papers), func(i int, m *paper.Marks) (string, error) {
		p := r.Papers[i]
		note, tags, tooLong := importedNote(entries[p.ID.Base], p.Paper)
		if tooLong {
			const format = "The note on %s was not taken: it is over the limit of %s characters."
			r.Notes = append(r.Notes, fmt.Sprintf(format, p.ID.Base, words.Number(maxImportedChars)))
		}
		if args.Replace && (args.Note != nil || note != "") {
			m.Note = ""
		}
		m.Note = paper.AddNote(m.Note, note)
		m.Tags = slices.Concat(m.Tags, tags)
		change := change
		if m.Mark == paper.Kept && len(entries[p.ID.Base]) > 0 {
			change.Mark = nil // importing again does not move a paper up the list
		}
		return l.apply(change, p.ID, m)
	})
	if err != nil {
		return r, err
	}
	byID := map[string]Edit{}
	var replaced []string
	for i, e := range edits {
		r.Papers[i] = e.After
		byID[e.After.ID.Base] = e
		if !paper.HasText(e.After.Note, e.Before.Note) {
			replaced = append(replaced, e.After.ID.Base)
		}
	}
	r.account(byID)
	if len(replaced) > 0 {
		r.Notes = append(r.Notes, "Replaced the note on "+words.Some(replaced)+"; papersift shortlist history has the old text.")
	}
	return r, err
}
