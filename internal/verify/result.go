package verify

import (
	"cmp"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Result is what verifying some documents found.
type Result struct {
	All        bool // the other catalogs were asked
	Citations  []Citation
	Summary    Summary
	Dangling   []Problem        // the keys and numbers that have no entry
	NotChecked []UncheckedEntry // the bibliography entries that were not looked for
	URLs       []CitedURL
	Unsourced  []Place  // where the paragraphs that cite nothing start
	Advice     []string // on the URLs and the unsourced paragraphs
	Skipped    []string // files of a folder that are of no kind that is read
	Notes      []string
	Documents  []cite.Document
	// Detached is the decisions on these files whose citations have gone from them.
	Detached []CitationDecision
	// BodiesUnread says that an outage kept a body from being read.
	BodiesUnread bool
	// CatalogOutage is set if a catalog failed.
	CatalogOutage error
	// CatalogsMissing says that one failed or is switched off, so that a sound preprint may have been published all the same.
	CatalogsMissing bool
	// LacksModels says that there were claims to weigh, and that the encoder or the judge has not been fetched.
	LacksModels bool
	// Weighing is set in a part given to Options.SoFar once the asking is over, and the models are at work.
	Weighing bool
	// Stopped says that the caller or the time limit ended the asking early.
	Stopped bool
}

// Place is a line of a document.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Page int    `json:"page,omitempty"` // of a PDF, whose lines no viewer counts
}

func placeIn(d *cite.Document, at document.Place) Place {
	return Place{File: d.Name, Line: at.Line, Page: at.Page}
}

// Where writes the place as compilers do.
func (p Place) Where() string {
	if p.Page > 0 {
		return fmt.Sprintf("%s:%d (page %d)", p.File, p.Line, p.Page)
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Within names a place as briefly as these documents allow.
func (v Result) Within(p Place) string {
	switch {
	case len(v.Documents) > 1:
		p.File = filepath.Base(p.File)
		return p.Where()
	case p.Page > 0:
		return fmt.Sprint("page ", p.Page)
	}
	return fmt.Sprint("line ", p.Line)
}

// Citation is one cited id or, with Options.All, one reference, judged.
type Citation struct {
	Place
	ID           string // canonical, or as written if it is no id; "" if none is cited
	DOI          string // as cited
	Status       judge.Status
	Reason       string         // why it is not_found, invalid or unchecked
	Source       library.Source // of the record
	Cited        judge.Cited
	Findings     []judge.Finding
	Record       *paper.Paper
	Work         *paper.Work  // another catalog's record
	Suggested    *paper.Paper // the paper that has the cited title or, if SuggestedFor is set, the method of that name
	SuggestedFor string
	Confirmed    []string // what was found to be right: "title", "authors", "name"
	Claims       []Claim  // the most doubtful first
	// RetractionUnknown says that Crossref could not be asked whether it was retracted.
	RetractionUnknown bool
	Decision
	// Lapsed is a decision that was made on other words or other problems than the citation has now.
	Lapsed string

	Key       string // under which the decision is stored
	Reference *cite.Reference
	Fixes     judge.Fixes
	published *paper.Work
	// titleSearch is set only where the citation fails.
	titleSearch titleSearch
	// path and source are those of a Subject.
	path, source string
}

// UncheckedEntry is a reference with no arXiv id.
type UncheckedEntry struct {
	Place
	Title     string
	Text      string
	Reason    string
	Checkable bool // Options.All would check it
	// Suggested is looked for only if the entry says that it is on arXiv.
	Suggested *paper.Paper
}

// Severity orders citations by how much they need a person's eye.
type Severity int

// From most to least.
const (
	Failed Severity = iota
	Unsettled
	Doubted // sound but for a warning
	Sound
)

// Severity is of the machine's findings; a person's decision does not change it.
func (c Citation) Severity() Severity {
	switch {
	case c.Status.Fails():
		return Failed
	case c.Status == judge.Unchecked:
		return Unsettled
	case c.Status == judge.Unlisted, slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Level == judge.Warning }):
		return Doubted
	}
	return Sound
}

// InDoubt reports an error or a warning about the citation itself, and not about a claim that rests on it.
func (c Citation) InDoubt() bool {
	return slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Level != judge.Note && f.Line == 0 })
}

// Label names the citation by the best title at hand.
func (c Citation) Label() string { return cmp.Or(c.Cited.Title, c.RecordTitle(), c.Cited.Text, c.ID) }

// RecordTitle returns the title of the citation's record, or "" if it has none.
func (c Citation) RecordTitle() string {
	switch {
	case c.Record != nil:
		return tex.ToUnicode(c.Record.Title)
	case c.Work != nil:
		return tex.ToUnicode(c.Work.Title)
	}
	return ""
}

// Handle is the shortest name by which a person finds the citation in its document.
func (c Citation) Handle() string {
	return cmp.Or(c.ID, c.Cited.Key, c.DOI, words.Shorten(c.Label(), 40))
}

// ProblemsFirst returns the citations by severity, and within that in the documents' order.
func (v Result) ProblemsFirst() []Citation {
	return slices.SortedStableFunc(slices.Values(v.Citations), func(a, b Citation) int { return cmp.Compare(a.Severity(), b.Severity()) })
}

// DropNotes takes out what the user wrote on citations, also on those that have gone.
func (v *Result) DropNotes() {
	v.Detached = nil
	for i := range v.Citations {
		v.Citations[i].Note = ""
	}
}

// Outcome is the exit code. With strict, a warning fails too, and so does a check of nothing.
func (v Result) Outcome(strict bool) fault.Status {
	switch s := v.Summary; {
	case s.Mismatch+s.NotFound+s.Invalid > 0, strict && s.Warnings+s.Dangling > 0:
		return fault.Wrong
	case s.Unread > 0:
		return fault.BadInput
	case s.Unchecked+s.RetractionsUnknown > 0, v.BodiesUnread, strict && (v.CatalogOutage != nil || v.Stopped):
		return fault.Unanswered
	case strict && s.Total == 0:
		return fault.Wrong
	}
	return fault.Done
}

// ByDocument yields each document with its citations.
func (v Result) ByDocument() iter.Seq2[*cite.Document, []Citation] {
	judged := map[*cite.Reference]Citation{}
	for _, c := range v.Citations {
		judged[c.Reference] = c
	}
	return func(yield func(*cite.Document, []Citation) bool) {
		for i := range v.Documents {
			d := &v.Documents[i]
			var citations []Citation
			for ref := range d.All() {
				if c, isJudged := judged[ref]; isJudged {
					citations = append(citations, c)
				}
			}
			if !yield(d, citations) {
				return
			}
		}
	}
}
