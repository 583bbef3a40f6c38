// Package export writes papers in the formats that reference managers, LaTeX,
// spreadsheets and other programs read.
package export

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Format is the name of a file format, as the user types it.
type Format string

// The formats.
const (
	BibTeX   Format = "bibtex"
	RIS      Format = "ris"
	CSLJSON  Format = "csl-json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	JSON     Format = "json"
	// Outline is the start of a related-work section, which RenderOutline writes.
	Outline Format = "outline"
	// Notes is a folder with a file for each paper, which package notes writes.
	Notes Format = "notes"
)

var formats = map[Format]struct {
	extension string
	render    func([]paper.Paper, Options) []byte
}{
	BibTeX:   {".bib", renderBibTeX},
	RIS:      {".ris", renderRIS},
	CSLJSON:  {".csl.json", renderCSL},
	CSV:      {".csv", renderCSV},
	Markdown: {".md", renderMarkdown},
	JSON:     {".json", renderJSON},
	Outline:  {".tex", nil},
	Notes:    {"/", nil},
}

// Formats lists the formats of one file, in the order in which to offer them.
func Formats() []Format { return []Format{BibTeX, RIS, CSLJSON, CSV, Markdown, JSON} }

// ParseFormat reads a format's name, or bib, md or csl, in either case.
func ParseFormat(name string) (Format, error) {
	typed := strings.ToLower(strings.TrimSpace(name))
	var names []string
	for _, f := range append(Formats(), Outline, Notes) {
		if typed == string(f) || "."+typed == f.Extension() && f != Outline || f == CSLJSON && typed == "csl" {
			return f, nil
		}
		names = append(names, string(f))
	}
	return "", fault.Inputf("unknown format %q: the formats are %s", words.Shorten(name, 40), strings.Join(names, ", "))
}

// FormatOf returns the format that a file's extension implies.
func FormatOf(path string) (Format, bool) {
	for _, f := range append(Formats(), Outline, Notes) { // .csl.json comes before .json
		if strings.HasSuffix(strings.ToLower(path), f.Extension()) {
			return f, true
		}
	}
	return "", false
}

// Extension is the usual ending of a file in this format, with its dot.
func (f Format) Extension() string { return formats[f].extension }

// IsForSharing reports whether the format is a bibliography, which goes to
// co-authors and publishers. The others are the user's own working copies.
func (f Format) IsForSharing() bool { return f == BibTeX || f == RIS || f == CSLJSON }

// Options adjust Render.
type Options struct {
	// Demo labels every paper as invented.
	Demo bool
	// WithNotes includes the user's notes and tags, which are private.
	WithNotes bool
}

const demoNotice = "Invented demo paper: it is not on arXiv and must not be cited"

// Render writes papers in the order given. A paper whose Key is empty, unusable
// or already used gets one derived for this output only. The result is nil for
// a format that is not one of Formats.
func Render(f Format, papers []paper.Paper, o Options) []byte {
	if !o.WithNotes {
		papers = paper.WithoutNotes(papers)
	}
	if render := formats[f].render; render != nil {
		return render(withKeys(papers), o)
	}
	return nil
}

// withKeys returns a copy of papers in which each has a key of its own, even to
// BibTeX, which ignores case. Stored keys are claimed first, so they never change.
func withKeys(papers []paper.Paper) []paper.Paper {
	papers = slices.Clone(papers)
	used := map[string]bool{}
	for i, p := range papers {
		key := strings.ToLower(p.Key)
		if paper.IsUsableKey(p.Key) && !used[key] {
			used[key] = true
		} else {
			papers[i].Key = ""
		}
	}
	for i, p := range papers {
		if p.Key == "" {
			papers[i].Key = paper.NewKey(p.Paper, func(key string) bool { return used[key] })
			used[papers[i].Key] = true
		}
	}
	for i, p := range papers {
		if p.Entry == nil && !p.ID.IsArxiv() { // a brief paper
			papers[i].Entry = new(paper.EntryOf(paper.Work{Title: p.Title, Authors: p.Authors, Venue: p.Venue(), DOI: p.ID.DOI()}))
		}
		if p.Entry == nil || len(p.Entry.Others) == 0 {
			continue
		}
		all := p.Entry.All()
		for j, other := range all[1:] {
			if !paper.IsUsableKey(other.Key) || used[strings.ToLower(other.Key)] {
				all[j+1].Key = paper.NewKey(p.Paper, func(key string) bool { return used[key] })
			}
			used[strings.ToLower(all[j+1].Key)] = true
		}
		all[0].Others = all[1:]
		papers[i].Entry = &all[0]
	}
	return papers
}
