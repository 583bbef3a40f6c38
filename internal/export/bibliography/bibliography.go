// Package bibliography keeps a BibTeX file of the user's in step with the library.
//
// A file is read into an Index, which finds a paper's entry by id, DOI or title.
// A merge appends entries for the papers that the index lacks, under keys that
// are free in that file, and changes no byte that was there.
package bibliography

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/export/notes"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Bibliography is safe for concurrent use.
type Bibliography struct {
	config  config.Config
	library *library.Library

	place  atomic.Pointer[place]
	chosen sync.Map // a path for the rest of this run, by project

	mu      sync.Mutex
	index   *Index
	unread  error       // why there is no index
	indexed fs.FileInfo // the file as it was when it was last read
}

// place is a project's number, and its bibliography.
type place struct {
	project int
	path    string
}

// New reads no file.
func New(cfg config.Config, l *library.Library) *Bibliography {
	b := &Bibliography{config: cfg, library: l}
	b.place.Store(&place{})
	b.FollowProject(context.Background())
	return b
}

// FollowProject takes the bibliography of the project in force, or else the configured one, which the demo's invented papers stay out of.
func (b *Bibliography) FollowProject(ctx context.Context) {
	project, err := b.library.Project(ctx)
	if err != nil {
		return // whatever reads the library next says so
	}
	path := project.Bibliography
	if chosen, isChosen := b.chosen.Load(project.Number); isChosen && path == "" {
		path = chosen.(string)
	} else if path == "" && !b.config.Demo {
		path = b.config.Bibliography
	}
	b.place.Store(&place{project.Number, disk.ExpandHome(path)})
}

// Path is the user's bibliography; "" if none is named.
func (b *Bibliography) Path() string { return b.place.Load().path }

// Use names the project's bibliography for the rest of this run.
func (b *Bibliography) Use(path string) {
	project := b.place.Load().project
	b.chosen.Store(project, path)
	b.place.Store(&place{project, path})
}

// Index returns the same index of the user's bibliography until the file changes.
// It is nil if none is named, or the file is not there yet.
func (b *Bibliography) Index() (*Index, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.FollowProject(context.Background())
	path := b.Path()
	if path == "" {
		return nil, nil
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, disk.CannotRead(path, err)
	}
	if !isUnchanged(info, b.indexed) {
		b.index, b.unread = ReadIndex(path)
		b.indexed = info
	}
	return b.index, b.unread
}

// ReadIndex takes a file that is not there for an empty one.
func ReadIndex(path string) (*Index, error) {
	_, text, unread := read(path)
	index, err := newIndex(path, text)
	return index, cmp.Or(unread, err)
}

// UnderTheirKeys returns papers with the keys by which the user cites them: those
// of the bibliography, where it has them, and else the library's.
func (b *Bibliography) UnderTheirKeys(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	index, err := b.Index()
	if err != nil {
		return nil, err
	}
	papers, err = b.library.WithKeys(ctx, slices.Clone(papers))
	for i, p := range papers {
		papers[i].BibKey = index.Find(p)
		papers[i].Key = cmp.Or(papers[i].BibKey, p.Key)
	}
	return papers, err
}

func isUnchanged(now, was fs.FileInfo) bool {
	return was != nil && os.SameFile(now, was) && now.Size() == was.Size() && now.ModTime().Equal(was.ModTime())
}

// read takes a file that is not there for an empty one.
func read(path string) (data []byte, text string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, "", fault.Inputf("%s is not an ordinary file; name a .bib file", path)
	}
	data, err = disk.ReadBytes(path, cite.MaxBytes)
	return data, disk.Decode(data), err
}

// Merged is what a merge did. Each paper's BibKey is its key in the file.
type Merged struct{ Added, Present []paper.Paper }

// Summary is a sentence without its full stop.
func (m Merged) Summary(path string) string {
	summary := "Added " + words.Count(len(m.Added), "paper") + " to " + path
	if len(m.Present) > 0 {
		summary += ", which had " + words.Number(len(m.Present)) + " already"
	}
	return summary
}

// IsBibTeX reports whether a file's name is that of a bibliography.
func IsBibTeX(path string) bool {
	return slices.Contains([]string{".bib", ".bibtex", ".biblatex"}, strings.ToLower(filepath.Ext(path)))
}

// Merge appends to a BibTeX file, which may be new, the papers that it lacks.
func (b *Bibliography) Merge(ctx context.Context, path string, papers []paper.Paper, o export.Options) (Merged, error) {
	o.Demo = b.config.Demo
	if !IsBibTeX(path) {
		return Merged{}, fault.Inputf("papers can be added only to a BibTeX file, and %q does not end in .bib", path)
	}
	old, text, err := read(path)
	if err != nil {
		return Merged{}, err
	}
	index, err := newIndex(path, text)
	if err != nil {
		return Merged{}, err
	}
	if papers, err = b.library.WithEntries(ctx, papers); err != nil {
		return Merged{}, err
	}
	var merged Merged
	for _, p := range papers {
		p.BibKey = index.Find(p)
		if p.BibKey == "" {
			merged.Added = append(merged.Added, p)
		} else {
			merged.Present = append(merged.Present, p)
		}
	}
	if len(merged.Added) == 0 {
		disk.Sweep(path)
		return merged, nil
	}
	if err := checkAppendable(path, old, text); err != nil {
		return Merged{}, err
	}
	merged.Added, err = b.library.WithKeys(ctx, merged.Added)
	if err != nil {
		return Merged{}, err
	}
	entries := export.Render(export.BibTeX, underFreeKeys(merged.Added, index), o)
	return merged, b.config.Saver().Update(path, old, disk.Append(old, string(entries)))
}

func checkAppendable(path string, data []byte, text string) error {
	if bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 {
		return fault.Inputf("%s is in UTF-16, which BibTeX cannot read, so nothing was added; save it as UTF-8", path)
	}
	entries := bibtex.Parse(text)
	if len(entries) == 0 && bytes.IndexByte(data, 0) >= 0 {
		return fault.Inputf("%s is not a text file, so nothing was added; check the name", path)
	}
	if len(entries) == 0 {
		return nil
	}
	if last := entries[len(entries)-1]; last.Fault != "" {
		line := 1 + strings.Count(text[:last.Start], "\n")
		return fault.Inputf("%s:%d: the last entry is broken (%s) and would swallow new ones, so nothing was added; mend it first", path, line, last.Fault)
	}
	return nil
}

// underFreeKeys sets each paper's BibKey: its own key or, if the file uses that
// for another work, one made for this file. It returns copies to render.
func underFreeKeys(papers []paper.Paper, index *Index) []paper.Paper {
	own := map[string]bool{}
	for _, p := range papers {
		own[strings.ToLower(p.Key)] = true
	}
	keyed := slices.Clone(papers)
	for i, p := range papers {
		if index.taken[strings.ToLower(p.Key)] {
			keyed[i].Key = paper.NewKey(p.Paper, func(key string) bool { return index.taken[key] || own[key] })
			own[keyed[i].Key] = true
		}
		if p.Entry != nil {
			e := *p.Entry
			e.Others = slices.DeleteFunc(slices.Clone(e.Others), func(other paper.Entry) bool { return index.taken[strings.ToLower(other.Key)] })
			keyed[i].Entry = &e
		}
		papers[i].BibKey = keyed[i].Key
	}
	return keyed
}

// WriteNotes brings a folder of notes up to date, under the keys by which the user cites the papers.
func (b *Bibliography) WriteNotes(ctx context.Context, folder string, papers []paper.Paper) (notes.Result, error) {
	papers, err := b.UnderTheirKeys(ctx, papers)
	if err == nil {
		papers, err = b.library.WithHighlights(ctx, papers)
	}
	if err != nil {
		return notes.Result{}, err
	}
	history, err := b.library.EarlierNotes(ctx)
	if err != nil {
		return notes.Result{}, err
	}
	earlier := map[string][]string{}
	for _, e := range history {
		earlier[e.Subject] = append(earlier[e.Subject], e.Note)
	}
	return notes.Write(ctx, b.config, folder, papers, earlier)
}
