package export

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// ownEntry is an entry of the user's, with what it is to have beyond its own fields.
type ownEntry struct {
	paper.Entry
	record arxiv.Paper
	note   string
	tags   []string
	files  []string
}

// entriesOf returns the user's entries for a paper, to be written in a format; none if it is to be cited by its record.
// Private fields stay as they were written for as long as they say what the paper's note, tags and files do.
func entriesOf(p paper.Paper, format paper.Origin, o Options) (entries []ownEntry) {
	if p.Entry == nil {
		return nil
	}
	all := p.Entry.All()
	all[0].Key = p.Key
	var had document.Own
	for i, e := range all {
		if p.Publication != nil {
			e = asPublished(e, p)
			all[i] = e
		}
		if e.Origin == format {
			own := document.Private(e)
			had.Notes, had.Tags, had.Files = append(had.Notes, own.Notes...), append(had.Tags, own.Tags...), append(had.Files, own.Files...)
		}
	}
	note, tags := Importable(had.Annotations, p.Paper)
	stays := map[document.Use]bool{
		document.Public:   true,
		document.ForOwner: o.WithNotes,
		document.ForNote:  words.Clean(note) == words.Clean(p.Note),
		document.ForTags:  slices.Equal(tags, p.Tags),
		document.ForFiles: !slices.ContainsFunc(p.Files, func(path string) bool {
			return !slices.ContainsFunc(had.Files, func(written string) bool { return strings.HasSuffix(path, strings.TrimLeft(written, "./~")) })
		}),
	}
	for _, e := range all {
		e = e.Without(func(origin paper.Origin, f paper.Field) bool {
			return f.Private && (origin != format || !stays[document.PrivateUse(format, f)])
		})
		if o.Demo && !strings.Contains(e.Value("note"), demoNotice) && (p.ID.IsArxiv() || e.Origin == paper.FromLookup) {
			e.Fields = append(slices.DeleteFunc(e.Fields, func(f paper.Field) bool { return f.Name == "note" }), paper.Field{Name: "note", Value: demoNotice})
		}
		entries = append(entries, ownEntry{Entry: e, record: p.Paper})
	}
	if !stays[document.ForNote] {
		entries[0].note = p.Note
	}
	if !stays[document.ForTags] {
		entries[0].tags = p.Tags
	}
	if !stays[document.ForFiles] {
		entries[0].files = p.Files
	}
	return entries
}

// asPublished moves a preprint's entry to the paper's Publication.
func asPublished(e paper.Entry, p paper.Paper) paper.Entry {
	at := p.Publication
	moved := paper.NewEntry(paper.Details{Type: at.Type, Title: at.Title, Venue: at.Venue, Date: date(p), Location: at.Location, DOI: at.DOI, Arxiv: p.ID.Base})
	ofPreprint := words.Set("journal journaltitle booktitle howpublished publisher institution volume number pages eid doi date month day eprinttype")
	e.Fields = append(slices.DeleteFunc(slices.Clone(e.Fields), func(f paper.Field) bool { return ofPreprint[f.Name] || moved.Value(f.Name) != "" }), moved.Fields...)
	e.Type, e.Original = moved.Type, nil
	if e.Origin != paper.FromBibTeX {
		e.Origin = paper.FromPlain
	}
	return e
}

// bibTeX writes in place of a crossref what it stands for, unless that entry is among keys.
func (e ownEntry) bibTeX(keys map[string]bool) string {
	if parent := strings.ToLower(e.Value("crossref")); len(e.Inherited) > 0 && !keys[parent] {
		e.Fields = append(slices.DeleteFunc(e.Fields, func(f paper.Field) bool { return f.Name == "crossref" }), e.Inherited...)
	}
	if e.Origin != paper.FromBibTeX && e.record.ID.IsArxiv() && e.Value("eprint") == "" {
		e.Fields = append(e.Fields, paper.Field{Name: "eprint", Value: e.record.ID.Base}, paper.Field{Name: "archiveprefix", Value: "arXiv"})
	}
	addPrivateFields(&e.Entry, e.note, e.tags, e.files)
	return e.BibTeX()
}

var inFileField = strings.NewReplacer(`\`, `\\`, ":", `\:`, ";", `\;`, "{", `\{`, "}", `\}`)

func addPrivateFields(e *paper.Entry, note string, tags, files []string) {
	var paths []string
	for _, path := range files {
		paths = append(paths, inFileField.Replace(path))
	}
	e.Add("keywords", strings.ReplaceAll(tex.EscapeLines(strings.Join(tags, ", ")), ";", "{;}"))
	e.Add("annote", tex.EscapeLines(note))
	e.Add("file", strings.Join(paths, ";"))
}
