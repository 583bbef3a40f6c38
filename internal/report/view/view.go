// Package view gives results the JSON forms that programs see. The forms are
// promised: a field may be added, and none may change. No list is ever null.
package view

import (
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/verify/sources"
)

// Noted holds the field that every tool's result has.
type Noted struct {
	Notes []string `json:"notes"`
}

// AddNotes appends to the notes.
func (n *Noted) AddNotes(notes ...string) { n.Notes = paper.List(append(n.Notes, notes...)) }

func notesOf(notes []string) Noted { return Noted{append([]string{}, notes...)} }

// Search is one page of a search.
type Search struct {
	Query       string         `json:"query"`
	SearchQuery string         `json:"search_query"`
	Strategy    arxiv.Strategy `json:"strategy"`
	Relaxed     bool           `json:"relaxed"`
	RankedBy    rank.By        `json:"ranked_by"`
	Source      library.Source `json:"source"`
	Total       int            `json:"total"`
	Offset      int            `json:"offset"`
	Returned    int            `json:"returned"`
	Noted
	Papers []paper.View `json:"papers"`
}

// OfSearch cuts each abstract as the search asked. The view is Paper.View, or Paper.OwnView to include the user's notes and tags.
func OfSearch(r library.SearchResult, view func(paper.Paper) paper.View) *Search {
	papers := []paper.View{}
	for _, p := range r.Papers {
		v := view(p)
		v.Abstract, v.AbstractTruncated = r.Opening(p)
		m := r.Match(p)
		v.Match = m.Code()
		v.MissingWords = m.Missing
		v.Sentence = r.Sentence(p)
		v.Why = r.Why[p.ID.Base]
		papers = append(papers, v)
	}
	return &Search{
		Query:       r.Query,
		SearchQuery: r.SearchQuery,
		Strategy:    r.Strategy,
		Relaxed:     r.Relaxed(),
		RankedBy:    r.RankedBy,
		Source:      r.Source,
		Total:       r.Total,
		Offset:      r.Offset,
		Returned:    len(papers),
		Noted:       notesOf(r.Notes),
		Papers:      papers,
	}
}

// Get is papers that were asked for by id.
type Get struct {
	Requested int            `json:"requested"`
	Returned  int            `json:"returned"`
	Source    library.Source `json:"source"`
	Missing   []string       `json:"missing"`
	Unchecked []string       `json:"unchecked"`
	Noted
	Papers []paper.View `json:"papers"`
}

// OfGet gives the segment of each abstract that was asked for. The view is as for OfSearch.
func OfGet(r library.GetResult, view func(paper.Paper) paper.View) *Get {
	papers := []paper.View{}
	for _, p := range r.Papers {
		v, segment := view(p), r.Segment(p)
		v.Abstract = segment.Text
		v.AbstractTruncated = segment.Partial()
		v.Segment = segment.Number
		v.SegmentsTotal = segment.Total
		v.BibTeX = r.BibTeX(p)
		papers = append(papers, v)
	}
	return &Get{
		Requested: r.Requested,
		Returned:  len(papers),
		Source:    r.Source,
		Missing:   paper.List(r.Missing),
		Unchecked: paper.List(r.Unchecked),
		Noted:     notesOf(r.Notes),
		Papers:    papers,
	}
}

// Kept is papers that were just kept, and what became of each entry of an import.
type Kept struct {
	Get
	Entries []library.Taken `json:"entries"`
}

// OfKept gives the abstracts whole.
func OfKept(r library.GetResult) *Kept {
	v := OfGet(r, paper.Paper.View)
	v.Papers = paper.OwnViews(r.Papers)
	return &Kept{*v, paper.List(r.Taken)}
}

// Shortlist is a page of the kept papers, or the papers just proposed.
type Shortlist struct {
	Project  string   `json:"project"`
	Question string   `json:"question,omitempty"`
	Others   []string `json:"other_projects,omitempty"`
	Total    int      `json:"total"`
	Offset   int      `json:"offset"`
	Missing  []string `json:"missing"`
	Noted
	Papers []paper.View `json:"papers"`
}

// OfShortlist gives the abstracts whole, and the user's notes and tags.
func OfShortlist(r check.ShortlistResult) *Shortlist {
	return &Shortlist{r.Project.Name, r.Project.Question, r.Others, r.Total, r.Offset, paper.List(r.Missing), notesOf(r.Notes), paper.OwnViews(r.Papers)}
}

// Review is a check that has just been reviewed.
type Review struct {
	check.Check
	Noted
}

// Sources is the listed sources that fit a query.
type Sources struct {
	sources.Result
	Noted
}

// Follow is something followed.
type Follow struct {
	ID      int                `json:"id"`
	Label   string             `json:"label"`
	Search  library.SearchArgs `json:"search"`
	Through string             `json:"through"` // "" before the first refresh
}

// OfFollows returns the views of follows, in the same order.
func OfFollows(follows []inbox.Follow) []Follow {
	views := []Follow{}
	for _, f := range follows {
		v := Follow{ID: f.ID, Label: f.Label, Search: f.Search}
		if !f.Through.IsZero() {
			v.Through = f.Through.Format(time.DateOnly)
		}
		views = append(views, v)
	}
	return views
}

// Suggestions is what to look at next.
type Suggestions struct {
	Noted
	Papers   []paper.View   `json:"papers"`
	RankedBy rank.By        `json:"ranked_by"`
	Source   library.Source `json:"source"`
	Likely   *int           `json:"likely"` // null with too few decisions to tell
	Yield    suggest.Yield  `json:"yield"`
}

// OfSuggestions includes the user's notes and tags.
func OfSuggestions(s suggest.Suggestions) *Suggestions {
	v := &Suggestions{Noted: notesOf(s.Notes), Papers: paper.OwnViews(s.Papers), RankedBy: s.RankedBy, Source: s.Source, Yield: s.Yield}
	for i, p := range s.Papers {
		v.Papers[i].Why = s.Why[p.ID.Base]
	}
	if s.Likely >= 0 {
		v.Likely = &s.Likely
	}
	return v
}

// Inbox is what is new and not yet decided.
type Inbox struct {
	Noted
	Papers   []Arrival `json:"papers"`
	Ranked   bool      `json:"ranked"`
	RankedBy rank.By   `json:"ranked_by"`
}

// Arrival is a paper in the inbox.
type Arrival struct {
	paper.View
	Why          []string `json:"why"`
	Score        float64  `json:"score"`
	WordsFor     []string `json:"words_for"`
	WordsAgainst []string `json:"words_against"`
}

// OfInbox takes the notes of the refresh before it.
func OfInbox(listing inbox.Listing, notes []string) *Inbox {
	papers := []Arrival{}
	for _, item := range listing.Items {
		papers = append(papers, Arrival{item.OwnView(), item.Why, item.Value, paper.List(item.For), paper.List(item.Against)})
	}
	return &Inbox{notesOf(slices.Concat(notes, listing.Notes)), papers, listing.Ranked, listing.RankedBy}
}

// Citing is the papers that cite one.
type Citing struct {
	Total     int     `json:"total"`
	Returned  int     `json:"returned"`
	Papers    []Citer `json:"papers"`
	Source    string  `json:"source"`
	SourceURL string  `json:"source_url"`
	Noted
}

// Citer is a citing paper, with the user's mark.
type Citer struct {
	catalog.Citer
	Mark paper.Mark `json:"mark"`
}

// OfCiting takes the user's marks by id.
func OfCiting(c catalog.Citing, marks map[string]paper.Mark) *Citing {
	v := &Citing{
		Total:     c.Total,
		Returned:  len(c.Papers),
		Papers:    []Citer{},
		Source:    catalog.Scholar,
		SourceURL: catalog.ScholarSite,
		Noted:     notesOf(c.Notes),
	}
	for _, p := range c.Papers {
		v.Papers = append(v.Papers, Citer{p, marks[p.ID]})
	}
	return v
}

// Reading is a part of a paper's body.
type Reading struct {
	ID         string               `json:"id"`
	Source     string               `json:"source"`
	Outline    []OutlineEntry       `json:"outline"`
	Passages   []fulltext.Passage   `json:"passages"`
	References []fulltext.Reference `json:"references"`
	RankedBy   rank.By              `json:"ranked_by,omitempty"` // with a question
	Segment    int                  `json:"segment"`
	Segments   int                  `json:"segments_total"`
	Noted
}

// OutlineEntry is a section, whose length takes in its subsections.
type OutlineEntry struct {
	Number string `json:"number"`
	Title  string `json:"title"`
	Level  int    `json:"level"`
	Chars  int    `json:"chars"`
}

// OfReading has the whole outline and all the references.
func OfReading(s fulltext.Selection) *Reading {
	v := &Reading{
		ID:         s.Paper.ID.String(),
		Source:     s.Source,
		Outline:    []OutlineEntry{},
		Passages:   paper.List(s.Selected),
		References: paper.List(s.References),
		RankedBy:   s.RankedBy,
		Segment:    s.Segment,
		Segments:   s.Segments,
		Noted:      notesOf(s.Notes),
	}
	for _, section := range s.Sections {
		v.Outline = append(v.Outline, OutlineEntry{section.Number, section.Title, section.Level, s.Chars(section)})
	}
	return v
}
