package view

import (
	"path/filepath"
	"time"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Verification is the result of verifying some documents.
type Verification struct {
	Citations           []Citation        `json:"citations"`
	Summary             verify.Summary    `json:"summary"`
	Findings            []judge.Finding   `json:"findings"` // those that belong to no citation
	NotChecked          []UncheckedEntry  `json:"not_checked"`
	URLs                []verify.CitedURL `json:"urls"`
	UnsourcedParagraphs int               `json:"unsourced_paragraphs"`
	Unsourced           []verify.Place    `json:"unsourced"`
	Advice              []string          `json:"advice"`
	Skipped             []string          `json:"skipped"`
	Detached            []Decision        `json:"detached_decisions"`
	Noted
}

// Decision is a person's word on a citation. One from an earlier release has only that and its note, until its document is verified.
type Decision struct {
	verify.Decision
	ID        string   `json:"id"`
	File      string   `json:"file"`
	Passage   string   `json:"passage"`
	Sentences []string `json:"sentences"`
	Date      string   `json:"date"`
}

// OfDecisions returns the views of decisions, in the same order.
func OfDecisions(decisions []verify.CitationDecision) []Decision {
	views := []Decision{}
	for _, d := range decisions {
		view := Decision{d.Decision, d.ID, d.File, d.Passage, paper.List(d.Sentences), ""}
		if !d.Date.IsZero() {
			view.Date = d.Date.Format(time.DateOnly)
		}
		views = append(views, view)
	}
	return views
}

// Citation is one cited id, judged.
type Citation struct {
	verify.Place
	ID         string           `json:"id"`
	DOI        string           `json:"doi,omitempty"`
	Status     judge.Status     `json:"status"`
	Reason     string           `json:"reason,omitempty"`
	Diagnosis  verify.Diagnosis `json:"diagnosis,omitempty"`
	Source     library.Source   `json:"source,omitempty"`
	Cited      judge.Cited      `json:"cited"`
	Paper      *paper.View      `json:"paper"`
	Work       *paper.Work      `json:"work,omitempty"`
	Findings   []judge.Finding  `json:"findings"`
	Suggestion *paper.View      `json:"suggestion"`
	Confirmed  []string         `json:"confirmed"`
	Claims     []verify.Claim   `json:"claims"`
	// RetractionUnknown says that Crossref could not be asked.
	RetractionUnknown bool `json:"retraction_unchecked,omitempty"`
	verify.Decision
	Lapsed string `json:"lapsed_decision,omitempty"`
}

// UncheckedEntry is a reference with no arXiv id.
type UncheckedEntry struct {
	verify.Place
	Title      string      `json:"title"`
	Reason     string      `json:"reason"`
	Suggestion *paper.View `json:"suggestion"`
}

// OfVerification keeps the documents' order.
func OfVerification(r verify.Result) *Verification {
	v := &Verification{
		Citations:           []Citation{},
		Summary:             r.Summary,
		Findings:            []judge.Finding{},
		NotChecked:          []UncheckedEntry{},
		URLs:                paper.List(r.URLs),
		UnsourcedParagraphs: len(r.Unsourced),
		Unsourced:           paper.List(r.Unsourced),
		Advice:              paper.List(r.Advice),
		Skipped:             paper.List(r.Skipped),
		Noted:               notesOf(r.Notes),
	}
	v.Detached = OfDecisions(r.Detached)
	for i, d := range v.Detached { // a report may be shared
		v.Detached[i].File = filepath.Base(d.File)
	}
	for _, c := range r.Citations {
		v.Citations = append(v.Citations, OfCitation(c))
	}
	for _, problem := range r.Dangling {
		v.Findings = append(v.Findings, problem.Finding)
	}
	for _, entry := range r.NotChecked {
		v.NotChecked = append(v.NotChecked, UncheckedEntry{entry.Place, entry.Title, entry.Reason, optional(entry.Suggested)})
	}
	return v
}

func optional(p *paper.Paper) *paper.View {
	if p == nil {
		return nil
	}
	return new(p.View())
}

// WithNotes adds the user's notes and tags to the view of a citation.
func (v Citation) WithNotes(c verify.Citation) Citation {
	if c.Record != nil {
		v.Paper = new(c.Record.OwnView())
	}
	if c.Suggested != nil {
		v.Suggestion = new(c.Suggested.OwnView())
	}
	return v
}

// OfCitation returns the view of one citation, without the user's notes and tags on its paper.
func OfCitation(c verify.Citation) Citation {
	diagnosis, _ := c.Diagnose()
	return Citation{
		Place:      c.Place,
		ID:         c.ID,
		DOI:        c.DOI,
		Work:       c.Work,
		Status:     c.Status,
		Reason:     c.Reason,
		Diagnosis:  diagnosis,
		Source:     c.Source,
		Cited:      c.Cited,
		Paper:      optional(c.Record),
		Findings:   paper.List(c.Findings),
		Suggestion: optional(c.Suggested),
		Confirmed:  paper.List(c.Confirmed),
		Claims:     paper.List(c.Claims),
		Decision:   c.Decision,
		Lapsed:     c.Lapsed,

		RetractionUnknown: c.RetractionUnknown,
	}
}
