package check

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/plainjson"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/skill"
)

// The kinds of check.
const (
	ByAgent = "agent" // an accepted report
	ByHuman = "human"
	Audited = "audit" // an agent's answer, with its citations verified
)

// Check is a claim with its verdict and evidence as they were read, or an audited answer.
// Its JSON is both the stored form and what programs see, so the tags must stay.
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
	// Disputed says that an agent insisted on evidence that has an Objection.
	Disputed bool `json:"disputed"`

	HumanVerdict string         `json:"human_verdict"`
	Note         string         `json:"note"`
	Reviews      []review.Round `json:"reviews"` // by other models, oldest first
}

// Evidence is a quotation inside its paper, or in an audit a citation.
type Evidence struct {
	ID       string          `json:"id"`
	Quote    string          `json:"quote"`
	Stance   string          `json:"stance"`
	Sentence string          `json:"sentence"` // all that the quotation touches
	Matched  string          `json:"matched"`  // the quotation as it stands in Sentence
	Title    string          `json:"title"`
	Abstract string          `json:"abstract"`
	Section  string          `json:"section,omitempty"` // of the body, if the quotation is from there
	Passage  string          `json:"passage,omitempty"` // that holds it
	Standing arxiv.Standing  `json:"standing"`
	Status   judge.Status    `json:"status,omitempty"`
	Findings []judge.Finding `json:"findings,omitempty"`
	Decision string          `json:"decision"` // the person's: Confirmed, Rejected or ""
	// Objection is why the quotation was refused before it was insisted on. Its absence is no approval.
	Objection string `json:"objection,omitempty"`
}

// Day is the date on which the check was begun, as 2026-03-10.
func (c Check) Day() string { return c.Created.Format(time.DateOnly) }

// Reviewed reports whether a person has given their verdict.
func (c Check) Reviewed() bool { return c.HumanVerdict != "" }

func decode(row store.Row, err error) (c Check, _ error) {
	if err == nil {
		err = json.Unmarshal(row.Body, &c)
	}
	c.ID, c.Reviews = row.Key, paper.List(c.Reviews)
	return c, err
}

func (c Check) put(tx store.CheckTx) (id string, err error) {
	return tx.Put(store.Row{Key: c.ID, Body: plainjson.Compact(c)}, c.Session, c.Reviewed())
}

// errNoChange, from the function given to save, leaves the store as it is.
var errNoChange = errors.New("no change")

// save passes the check with c's id, or c itself if it has none, to change along with its trail, and
// stores the result in the same transaction. An agent's verdict spends the searches that it counted.
func (cs *Checks) save(ctx context.Context, c Check, change func(*Check, skill.Trail) error) (Check, error) {
	err := cs.store.EditChecks(ctx, func(tx store.CheckTx) (err error) {
		if c.ID != "" {
			if c, err = decode(tx.Get(c.ID)); err != nil {
				return err
			}
		}
		trail, err := tx.Trail(c.Session)
		if err == nil {
			err = change(&c, trail)
		}
		if err == nil && c.ID == "" && c.Kind == ByAgent {
			err = tx.Spend(c.Session, c.Searches)
		}
		if err == nil {
			c.ID, err = c.put(tx)
		}
		return err
	})
	return c, err
}
