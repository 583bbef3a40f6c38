package library

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/export"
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
	// Entries are those of the user's bibliography, by id without a version.
	Entries map[string]Entry
}

// Entry is what a bibliography brings along for a paper.
type Entry struct {
	Key string
	document.Annotations
}

// maxImportedChars limits the note that an entry brings. It is above what can
// be typed, since a merged note or a book's highlights may be longer than that.
const maxImportedChars = 10 * paper.MaxNoteChars

// Keep fetches papers and puts those that exist on the shortlist. The tags and
// the note are added to a paper's own.
func (l *Library) Keep(ctx context.Context, ids, tags []string, note *string) (GetResult, error) {
	return l.KeepAll(ctx, KeepArgs{IDs: ids, Tags: tags, Note: note})
}

// KeepAll is Keep for papers that may bring their citation keys, notes and
// tags. The result's notes say what was replaced, and what could not be taken over.
func (l *Library) KeepAll(ctx context.Context, args KeepArgs) (GetResult, error) {
	change := Change{Mark: new(paper.Kept), AddTags: args.Tags}
	if args.Note != nil {
		change.AddNote = *args.Note
	}
	if err := change.check(); err != nil {
		return GetResult{}, err
	}
	r, err := l.Get(ctx, GetArgs{IDs: args.IDs})
	if err != nil {
		return r, err
	}
	if err := l.adoptKeys(ctx, r.Papers, args.Entries); err != nil {
		return r, err
	}
	edits, err := l.store.EditMarks(ctx, paper.Records(r.Papers), func(i int, m *paper.Marks) (string, error) {
		p := r.Papers[i]
		note, tags := importable(export.OwnPart(args.Entries[p.ID.Base].Annotations, p.Paper))
		if utf8.RuneCountInString(note) > maxImportedChars {
			const format = "The note on %s was not taken: it is over the limit of %s characters."
			r.Notes = append(r.Notes, fmt.Sprintf(format, p.ID.Base, words.Number(maxImportedChars)))
			note = ""
		}
		if args.Replace && (args.Note != nil || note != "") {
			m.Note = ""
		}
		m.Note = paper.AddNote(m.Note, note)
		m.Tags = slices.Concat(m.Tags, tags)
		return l.apply(change, p.ID, m)
	})
	var replaced []string
	for i, e := range edits {
		r.Papers[i] = e.After
		if brought := args.Entries[e.After.ID.Base].Key; brought != "" && brought != e.After.Key {
			r.Notes = append(r.Notes, keyNote(e.After, brought))
		}
		if !paper.HasText(e.After.Note, e.Before.Note) {
			replaced = append(replaced, e.After.ID.Base)
		}
	}
	if len(replaced) > 0 {
		r.Notes = append(r.Notes, "Replaced the note on "+words.Some(replaced)+"; papersift shortlist history has the old text.")
	}
	return r, err
}

// importable makes one note of an entry's, and puts in it the keywords that are too long for tags.
func importable(a document.Annotations) (note string, tags []string) {
	for _, text := range a.Notes {
		if !paper.HasText(note, text) {
			note += "\n\n" + text
		}
	}
	var long []string
	for _, tag := range ParseTags(a.Tags...) {
		if utf8.RuneCountInString(tag) > maxTagChars {
			long = append(long, tag)
		} else {
			tags = append(tags, tag)
		}
	}
	if len(long) > 0 {
		note += "\n\nKeywords: " + strings.Join(long, ", ")
	}
	return paper.CleanNote(note), tags
}

func (l *Library) adoptKeys(ctx context.Context, papers []paper.Paper, entries map[string]Entry) error {
	var keyed []paper.Paper
	for _, p := range papers {
		p.Key = entries[p.ID.Base].Key
		if paper.IsUsableKey(p.Key) {
			keyed = append(keyed, p)
		}
	}
	if len(keyed) == 0 {
		return nil
	}
	return l.store.AdoptKeys(ctx, keyed)
}

func keyNote(p paper.Paper, brought string) string {
	why := "it had a key here already, or another paper has that one"
	if !paper.IsUsableKey(brought) {
		why = "not every program reads the characters in that one"
	}
	return fmt.Sprintf("The key of %s is %s and not %s: %s.", p.ID.Base, p.Key, words.Shorten(brought, 60), why)
}
