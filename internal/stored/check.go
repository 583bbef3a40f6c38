// Package stored holds the checks, reviews and decisions that the store keeps.
// Their JSON is both the stored form and what programs see, so the tags must stay.
package stored

import (
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/skill"
)

// The kinds of check.
const (
	ByAgent = "agent" // an accepted report
	ByHuman = "human"
	Audited = "audit" // an agent's answer, with its citations verified
)

// Check is a claim with its verdict and evidence as they were read, or an audited answer.
type Check struct {
	ID       string         `json:"id"`
	Kind     string         `json:"kind"`
	Created  time.Time      `json:"created"`
	Session  string         `json:"session"`
	Model    string         `json:"model"`
	Claim    string         `json:"claim"`   // of an audit, the answer's opening
	About    string         `json:"about"`   // the id of the one paper that the claim is about, or ""
	Verdict  string         `json:"verdict"` // its maker's, which never changes; "" while half done
	Summary  string         `json:"summary"` // of an audit, the whole answer
	Searches []skill.Search `json:"searches"`
	Evidence []Evidence     `json:"evidence"`
	Caveats  []string       `json:"caveats"`
	Read     *skill.Reading `json:"read,omitempty"` // of the paper that it is about, once it has a verdict

	HumanVerdict string  `json:"human_verdict"`
	Note         string  `json:"note"`
	Reviews      []Round `json:"reviews"` // by other models, oldest first
}

// Evidence is a quotation inside its paper, or in an audit a citation.
type Evidence struct {
	ID       string            `json:"id"`
	Quote    string            `json:"quote"`
	Stance   string            `json:"stance"`
	Sentence string            `json:"sentence"` // all that the quotation touches
	Matched  string            `json:"matched"`  // the quotation as it stands in Sentence
	Title    string            `json:"title"`
	Abstract string            `json:"abstract"`
	Section  string            `json:"section,omitempty"` // of the body, if the quotation is from there
	Passage  string            `json:"passage,omitempty"` // that holds it
	Standing arxiv.Standing    `json:"standing"`
	Status   finding.Status    `json:"status,omitempty"`
	Findings []finding.Finding `json:"findings,omitempty"`
	Decision string            `json:"decision"` // the person's: Confirmed, Rejected or ""
}

// Day is the date on which the check was begun, as 2026-03-10.
func (c Check) Day() string { return c.Created.Format(time.DateOnly) }

// Reviewed reports whether a person has given their verdict.
func (c Check) Reviewed() bool { return c.HumanVerdict != "" }
