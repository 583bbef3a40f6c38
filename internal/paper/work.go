package paper

import (
	"cmp"
	"html"

	"github.com/papersift/papersift/arxiv"
)

// Work is a record of a publication, in terms that any catalog can give. Its text may hold TeX.
type Work struct {
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	Venue   string   `json:"venue"`
	Year    int      `json:"year"`
	DOI     string   `json:"doi"`
	URL     string   `json:"url"`
	Source  string   `json:"source"` // the catalog

	Kind       WorkKind `json:"kind,omitempty"`
	OnlineYear int      `json:"online_year,omitempty"` // if it came out before its year in print
	Retracted  bool     `json:"retracted,omitempty"`
	// Notice is the gravest that its publisher has issued, such as "expression of concern".
	Notice string `json:"notice,omitempty"`
	Location

	// Summary is an abstract that a publisher gave the catalog. It is evidence for claims, and takes no part in judging a reference.
	Summary string `json:"abstract,omitempty"`

	Abstract string `json:"-"` // arXiv's
	// Arxiv has what only arXiv's records do: versions, comments and withdrawals.
	Arxiv *arxiv.Paper `json:"-"`
}

// Location is where at its venue a work is.
type Location struct {
	Volume string `json:"volume,omitempty"`
	Issue  string `json:"issue,omitempty"`
	Pages  string `json:"pages,omitempty"` // "12-34", or an article's number
}

// WorkKind is a form of publication; "" for any other.
type WorkKind string

// The kinds.
const (
	Preprint   WorkKind = "preprint" // on arXiv
	Posted     WorkKind = "posted"   // on another server that takes any text
	Deposit    WorkKind = "deposit"  // software or data, whose title changes from release to release
	Conference WorkKind = "conference"
	Journal    WorkKind = "journal"
	Chapter    WorkKind = "chapter"
	Book       WorkKind = "book" // or a thesis, or a whole volume
)

// Published reports whether the work is at a venue.
func (w Work) Published() bool { return w.Kind != Preprint && w.Kind != Posted && w.Kind != Deposit }

// WorkOf converts arXiv's record. The year is that of the first version.
func WorkOf(p *arxiv.Paper) Work {
	return Work{
		Title:    html.UnescapeString(p.Title), // as a cited one is
		Authors:  p.Authors,
		Venue:    p.JournalRef,
		Year:     min(p.Submitted().Year(), p.ID.Month().Year()),
		DOI:      cmp.Or(p.DOIs...),
		URL:      p.ID.AbsURL(),
		Source:   "arxiv",
		Kind:     Preprint,
		Abstract: p.Abstract,
		Arxiv:    p,
	}
}
