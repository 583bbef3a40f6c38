// Package paper joins arXiv's record of a paper with what the user decided
// about it, and gives the pair its one JSON form.
package paper

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// Mark is where a paper stands with the user.
type Mark string

// Only a person sets Kept and Dismissed; an agent can set only Proposed.
const (
	Unmarked  Mark = ""
	Kept      Mark = "kept"
	Dismissed Mark = "dismissed"
	Proposed  Mark = "proposed"
)

// IsUndecided reports whether the user has neither kept nor dismissed the paper.
func (m Mark) IsUndecided() bool { return m == Unmarked || m == Proposed }

// Marks belong to a paper, not to one of its versions.
type Marks struct {
	Mark     Mark
	MarkedAt time.Time
	Note     string
	Tags     []string
	Reason   string // why an agent proposed it
}

// IsNoted reports whether there is a note or a tag.
func (m Marks) IsNoted() bool { return m.Note != "" || len(m.Tags) > 0 }

// Paper is a record with the user's marks.
type Paper struct {
	arxiv.Paper
	Marks
	// Key is the citation key. It is empty until the paper is first kept or exported.
	Key string
	// Entry is the user's own, if it was imported; a Brief paper lacks it. EntryVenue is the venue that it names.
	Entry      *Entry
	EntryVenue string
	// Files is the paths of its attached files. They are private, like the note.
	Files []string
	// Highlights are private too, and are set only where they were asked for.
	Highlights []Highlight
	// KeptIn names the other projects that keep it.
	KeptIn []string
	// BibKey is its key in the user's bibliography, where a list has looked that up.
	BibKey string
	// Publication is set where the published version is to be cited.
	Publication *Publication
	// Brief is set when Abstract holds only its opening, as it does in a long list.
	Brief bool
}

// PDF is the path of the first attached PDF that is on this machine, or "".
func (p Paper) PDF() string {
	for _, path := range p.Files {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && filepath.IsAbs(path) && strings.EqualFold(filepath.Ext(path), ".pdf") {
			return path
		}
	}
	return ""
}

// View is a paper as programs see it. Its lists are never nil.
type View struct {
	ID                string         `json:"id"`
	Title             string         `json:"title"`
	Authors           []string       `json:"authors"`
	Abstract          string         `json:"abstract"`
	AbstractTruncated bool           `json:"abstract_truncated"`
	Categories        []string       `json:"categories"`
	PrimaryCategory   string         `json:"primary_category"`
	Published         string         `json:"published"`
	Year              int            `json:"year,omitempty"` // in place of Published, for a paper that is not arXiv's
	Updated           string         `json:"updated"`
	AbsURL            string         `json:"abs_url"`
	PDFURL            string         `json:"pdf_url"`
	Comment           string         `json:"comment"`
	JournalRef        string         `json:"journal_ref"`
	DOIs              []string       `json:"dois"`
	Standing          arxiv.Standing `json:"standing"`
	Mark              Mark           `json:"mark"`
	Note              string         `json:"note"`
	Tags              []string       `json:"tags"`
	Reason            string         `json:"reason,omitempty"`
	KeptIn            []string       `json:"kept_in,omitempty"` // other projects
	Files             []string       `json:"files,omitempty"`
	Highlights        []Highlight    `json:"highlights,omitempty"`
	EntryVenue        string         `json:"entry_venue,omitempty"`
	Key               string         `json:"key,omitempty"`
	BibKey            string         `json:"bib_key,omitempty"`
	Publication       *Publication   `json:"publication,omitempty"`
	Citations         *int           `json:"citations,omitempty"` // from Semantic Scholar, as is Venue
	Venue             string         `json:"venue,omitempty"`
	Match             string         `json:"match,omitempty"` // in a search: phrase, terms, keywords, ranked or author
	MissingWords      []string       `json:"missing_words,omitempty"`
	Sentence          string         `json:"sentence,omitempty"` // of the abstract, with the most of the query
	Why               []string       `json:"why,omitempty"`      // it is suggested
	BibTeX            string         `json:"bibtex,omitempty"`
	Segment           int            `json:"segment,omitempty"`
	SegmentsTotal     int            `json:"segments_total,omitempty"`
}

// View returns the paper for anyone to see: with its whole abstract, and without the user's note and tags.
func (p Paper) View() View {
	v := View{
		ID:              p.ID.String(),
		Title:           p.Title,
		Authors:         List(p.Authors),
		Abstract:        p.Abstract,
		Categories:      List(p.Categories),
		PrimaryCategory: p.PrimaryCategory,
		Published:       Timestamp(p.Published),
		Updated:         Timestamp(p.Updated),
		AbsURL:          p.URL(),
		PDFURL:          p.ID.PDFURL(),
		Comment:         p.Comment,
		JournalRef:      p.JournalRef,
		DOIs:            List(p.DOIs),
		Standing:        p.Standing(),
		Mark:            p.Mark,
		Tags:            []string{},
		Reason:          p.Reason,
		Key:             p.Key,
		KeptIn:          p.KeptIn,
		BibKey:          p.BibKey,
		Publication:     p.Publication,
		EntryVenue:      p.EntryVenue,
	}
	if !p.ID.IsArxiv() && !p.Published.IsZero() {
		v.Published, v.Year = "", p.Published.Year()
	}
	return v
}

// OwnView is View with the user's note, tags, paths and highlights, for output that they asked to have them in.
func (p Paper) OwnView() View {
	v := p.View()
	v.Note, v.Tags, v.Files, v.Highlights = p.Note, List(p.Tags), p.Files, p.Highlights
	return v
}

// List returns items, or an empty list in place of nil, so that JSON has [] and not null.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// Timestamp writes t as RFC 3339 in UTC, and an unknown time as "".
func Timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// Views is View for each paper; it is never nil.
func Views(papers []Paper) []View { return viewsOf(papers, Paper.View) }

// OwnViews is OwnView for each paper; it is never nil.
func OwnViews(papers []Paper) []View { return viewsOf(papers, Paper.OwnView) }

func viewsOf(papers []Paper, view func(Paper) View) []View {
	views := make([]View, len(papers))
	for i, p := range papers {
		views[i] = view(p)
	}
	return views
}

// AnyNoted reports whether any of the papers has a note or a tag.
func AnyNoted(papers []Paper) bool { return slices.ContainsFunc(papers, Paper.IsNoted) }

// WithoutNotes returns copies that have none of the user's notes, tags, paths and highlights.
func WithoutNotes(papers []Paper) []Paper {
	papers = slices.Clone(papers)
	for i := range papers {
		papers[i].Note, papers[i].Tags, papers[i].Files, papers[i].Highlights = "", nil, nil, nil
		if e := papers[i].Entry; e != nil {
			papers[i].Entry = new(e.Shared())
		}
	}
	return papers
}

// Records drops the marks.
func Records(papers []Paper) []arxiv.Paper {
	records := make([]arxiv.Paper, len(papers))
	for i, p := range papers {
		records[i] = p.Paper
	}
	return records
}

// Opening is what a Brief paper keeps of its abstract: enough to show a withdrawal, in memory of its own.
func Opening(abstract string) string { return strings.Clone(words.Shorten(abstract, 160)) }
