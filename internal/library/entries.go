package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Incoming is an entry of the user's, with its notes and tags as plain text and the paths of its attached files.
type Incoming struct {
	Entry              paper.Entry
	Notes, Tags, Files []string
	Where              string // such as "refs.bib:12"; may be empty
}

// Action is what was done with an entry.
type Action string

// The actions.
const (
	Added     Action = "added"     // the paper was not kept before
	Updated   Action = "updated"   // it was, and its entry, note, tags or files have changed
	Unchanged Action = "unchanged" // it had all of this
	Duplicate Action = "duplicate" // an earlier entry of the batch is the same work, and that paper has this one too
)

// Taken says what became of one entry.
type Taken struct {
	Where  string `json:"where"`
	Key    string `json:"key"` // the entry's
	ID     string `json:"id"`  // the paper's
	Action Action `json:"action"`
	// Unconfirmed is the arXiv id that it gives, if arXiv does not list that or could not be asked.
	Unconfirmed string `json:"unconfirmed,omitempty"`
	// Remarks are sentences on whatever was not plain. They are among the result's Notes too.
	Remarks []string `json:"remarks"`
}

// placeEntries stores the entries, and adds their papers and what there is to say of them to the result.
func (l *Library) placeEntries(ctx context.Context, incoming []Incoming, r *GetResult) error {
	entries, files := make([]paper.Entry, len(incoming)), make([][]string, len(incoming))
	claimed := make([]arxiv.ID, len(incoming))
	for i, in := range incoming {
		entries[i], files[i], claimed[i] = in.Entry, in.Files, in.Entry.ArxivID()
	}
	known, err := l.Resolve(ctx, "fetching papers", slices.DeleteFunc(slices.Clone(claimed), func(id arxiv.ID) bool { return id.Base == "" }), ResolveOptions{})
	if err != nil {
		return err
	}
	placed, err := l.store.AddEntries(ctx, entries, files)
	if err != nil {
		return err
	}
	var unasked, unlisted []string
	for i, p := range placed {
		t := Taken{Where: incoming[i].Where, Key: entries[i].Key, ID: p.Record.ID.Base, Action: Unchanged, Remarks: remarksOn(p, entries[i], incoming)}
		if p.Repeats > 0 {
			t.Action = Duplicate
		} else if p.Changed {
			t.Action = Updated
		}
		switch other, found := known.Found[claimed[i]]; {
		case claimed[i].Base == "" || claimed[i].Base == t.ID:
		case found:
			r.Missing = append(r.Missing, claimed[i].Base)
			t.Remarks = append(t.Remarks, fmt.Sprintf("Its arXiv id, %s, is that of %q, so it is kept apart from that paper.", claimed[i], words.Shorten(other.Title, 80)))
		case known.Absent[claimed[i]]:
			t.Unconfirmed, unlisted = claimed[i].Base, append(unlisted, claimed[i].Base)
		default:
			t.Unconfirmed, unasked = claimed[i].Base, append(unasked, claimed[i].Base)
		}
		r.Taken = append(r.Taken, t)
		r.Papers = append(r.Papers, paper.Paper{Paper: p.Record})
	}
	if len(unlisted) > 0 {
		r.Missing = append(r.Missing, unlisted...)
		r.Notes = append(r.Notes, "arXiv does not list "+words.Some(unlisted)+". Each is kept as your entry has it, under an id of its own.")
	}
	if len(unasked) > 0 {
		const format = "Could not check the arXiv id of %s (%v). Each is kept as your entry has it, and gets that id when you add it again or refresh the inbox."
		r.Notes = append(r.Notes, fmt.Sprintf(format, words.Count(len(unasked), "entry"), known.Outage))
		if !l.config.Offline {
			r.Unchecked = append(r.Unchecked, unasked...)
		}
	}
	if known.Asked && r.Source != FromLibrary {
		r.Source = FromArxiv
	}
	r.Requested += len(incoming)
	return nil
}

func remarksOn(p store.Placed, e paper.Entry, batch []Incoming) []string {
	remarks := []string{}
	if p.Repeats > 0 {
		first := batch[p.Repeats-1]
		remarks = append(remarks, "It is the same work as "+nameOfEntry(first.Entry.Key, first.Where, p.Record.ID.Base)+", so they are one paper.")
	}
	if p.Passed {
		remarks = append(remarks, "The paper keeps its earlier entry, and papersift shortlist history has this one.")
	} else if p.SetAside {
		remarks = append(remarks, "It replaces the entry that the paper had, which papersift shortlist history keeps.")
	}
	if p.FormerKey != "" {
		remarks = append(remarks, fmt.Sprintf("The paper's key is now %s; it was %s.", e.Key, p.FormerKey))
	}
	return remarks
}

func nameOfEntry(key, where, id string) string {
	name := words.Shorten(words.Clean(cmp.Or(key, id)), 60)
	if where == "" {
		return name
	}
	return name + " (" + where + ")"
}

// account completes what is said of each entry, now that its paper has been kept.
func (r *GetResult) account(edits map[string]Edit) {
	for i := range r.Taken {
		t := &r.Taken[i]
		before, after := edits[t.ID].Before, edits[t.ID].After
		switch {
		case t.Action == Duplicate:
		case before.Mark != paper.Kept:
			t.Action = Added
		case before.Note != after.Note || !slices.Equal(before.Tags, after.Tags):
			t.Action = Updated
		}
		isOther := after.Entry != nil && slices.ContainsFunc(after.Entry.Others, func(e paper.Entry) bool { return e.Key == t.Key })
		switch {
		case t.Key == "", t.Key == after.Key, t.Action == Unchanged:
		case !paper.IsUsableKey(t.Key):
			t.Remarks = append(t.Remarks, "Its key here is "+after.Key+", since LaTeX cannot cite one with those characters.")
		case isOther:
			t.Remarks = append(t.Remarks, "The paper's key is "+after.Key+", and a bibliography has an entry under each.")
		case t.Action != Duplicate:
			t.Remarks = append(t.Remarks, "Cite it as "+after.Key+": a paper keeps its key, and no two papers share one.")
		}
		for _, remark := range t.Remarks {
			r.Notes = append(r.Notes, nameOfEntry(t.Key, t.Where, t.ID)+": "+remark)
		}
	}
}

// importedNote returns the note and the tags that some entries bring to a paper. tooLong is set if the note was left out.
func importedNote(entries []Incoming, record arxiv.Paper) (note string, tags []string, tooLong bool) {
	var all document.Annotations
	for _, in := range entries {
		all.Notes, all.Tags = append(all.Notes, in.Notes...), append(all.Tags, in.Tags...)
	}
	note, tags = export.Importable(all, record)
	if utf8.RuneCountInString(note) > maxImportedChars {
		return "", tags, true
	}
	return note, tags, false
}
