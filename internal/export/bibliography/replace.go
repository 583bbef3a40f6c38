package bibliography

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Loss is what a file holds that an export over it would lack.
type Loss struct {
	Entries int `json:"entries"`
	Notes   int `json:"notes"` // entries that stay, without some of their notes or tags
	unread  bool
}

// String describes the loss, or is "" if none is known.
func (l Loss) String() string {
	var parts []string
	if l.Entries > 0 {
		parts = append(parts, words.Count(l.Entries, "entry"))
	}
	if l.Notes > 0 {
		parts = append(parts, "notes or tags on "+words.Count(l.Notes, "paper"))
	}
	return strings.Join(parts, ", and ")
}

// Saver returns s set to keep a backup if anything would be lost, even of a file that it wrote itself.
func (l Loss) Saver(s disk.Saver) disk.Saver {
	s.AlwaysBackUp = l != Loss{}
	return s
}

// LossAt compares the file at path, if there is one, with an export of papers.
func LossAt(ctx context.Context, path string, papers []paper.Paper, withNotes bool) Loss {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return Loss{}
	}
	text, err := disk.ReadText(path, cite.MaxBytes)
	if err != nil {
		return Loss{unread: true}
	}
	if export.IsOutline(text) { // it has no entries, and the Saver keeps one that was edited
		return Loss{}
	}
	if !withNotes {
		papers = paper.WithoutNotes(papers)
	}
	var entries []oldEntry
	if byID, isOurs := export.ReadMarkdown(text); isOurs {
		for id, annotations := range byID {
			entries = append(entries, oldEntry{id: id, Annotations: annotations})
		}
		return lossOf(entries, papers, export.MarkdownText)
	}
	d, err := cite.ReadText(ctx, path, text)
	if err != nil {
		return Loss{unread: true}
	}
	for ref := range d.All() {
		e := oldEntry{id: ref.ID.Base, key: ref.Key, title: judge.TitleKey(ref.Title().Text)}
		if ref.Annotations != nil {
			e.Annotations = *ref.Annotations
		}
		entries = append(entries, e)
	}
	return lossOf(entries, papers, words.Clean)
}

type oldEntry struct {
	id, key, title string
	document.Annotations
}

// lossOf is given how the file spells a line of a note, or a tag.
func lossOf(entries []oldEntry, papers []paper.Paper, spell func(string) string) (loss Loss) {
	byID, byTitle := map[string]*paper.Paper{}, map[string]*paper.Paper{}
	byEntry := map[[2]string]*paper.Paper{} // by key and title
	for i, p := range papers {
		if p.Entry != nil {
			byEntry[[2]string{p.Key, judge.TitleKey(p.Entry.Title())}] = &papers[i]
			for _, e := range p.Entry.All() {
				byEntry[[2]string{e.Key, judge.TitleKey(e.Title())}] = &papers[i]
			}
		}
		byID[p.ID.Base] = &papers[i]
		byTitle[judge.TitleKey(tex.Plain(p.Title))] = &papers[i]
	}
	for _, e := range entries {
		p := byID[e.id]
		if e.id == "" && e.title != "" {
			p = byTitle[e.title]
		}
		if p = cmp.Or(byEntry[[2]string{e.key, e.title}], p); p == nil {
			loss.Entries++
		} else if !holdsAll(*p, export.OwnPart(e.Annotations, p.Paper), spell) {
			loss.Notes++
		}
	}
	return loss
}

func holdsAll(p paper.Paper, old document.Annotations, spell func(string) string) bool {
	var note strings.Builder
	for line := range strings.Lines(p.Note) {
		note.WriteString(spell(line) + "\n")
	}
	tags := paper.ParseTags(spell(strings.Join(p.Tags, ", ")))
	return len(paper.ParseTags(slices.Concat(tags, old.Tags)...)) == len(tags) &&
		!slices.ContainsFunc(old.Notes, func(text string) bool { return !paper.HasText(note.String(), text) })
}
