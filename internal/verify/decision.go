package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/plainjson"
)

// Decision is a person's word on a citation or a piece of evidence.
type Decision struct {
	Decision string `json:"decision"` // Confirmed, Rejected or ""
	Note     string `json:"note"`
}

// The decisions.
const (
	Confirmed = "confirmed"
	Rejected  = "rejected"
)

// CitationDecision is a decision with what it was about, by which it is found again.
type CitationDecision struct {
	Key string `json:"-"`
	Decision
	Date time.Time `json:"date,omitzero"`
	Subject
}

// Subject is a citation as it stood when a person decided on it.
type Subject struct {
	ID        string   `json:"id"`   // on arXiv, without its version; "" if none is cited
	File      string   `json:"file"` // "" for pasted text
	Passage   string   `json:"passage"`
	Sentences []string `json:"sentences"` // that cite it
	// Source is a digest of the documents. While it is the same, other words only mean another reader.
	Source   string        `json:"source"`
	Problems []SeenProblem `json:"problems"`
}

// SeenProblem is an error or a warning that was on show.
type SeenProblem struct {
	Code  string `json:"code"`
	Cited string `json:"cited"`
}

// DecisionEdit is a decision before and after a change.
type DecisionEdit struct{ Before, After CitationDecision }

func decodeDecisions(rows []store.Row, err error) ([]CitationDecision, error) {
	decisions := make([]CitationDecision, len(rows))
	for i, row := range rows {
		decisions[i].Key = row.Key
		err = cmp.Or(err, json.Unmarshal(row.Body, &decisions[i]))
	}
	return decisions, err
}

// editDecisions applies change to the decision under each key, all or none, and
// deletes the digest decisions that they replace. One that is new has only its Key.
func (v *Verifier) editDecisions(ctx context.Context, keys, replaced []string, change func(index int, d *CitationDecision)) ([]DecisionEdit, error) {
	edits := make([]DecisionEdit, len(keys))
	err := v.store.EditDecisions(ctx, keys, replaced, func(i int, body []byte) ([]byte, error) {
		d := CitationDecision{Key: keys[i]}
		err := json.Unmarshal(body, &d)
		edits[i] = DecisionEdit{Before: d, After: d}
		change(i, &edits[i].After)
		return plainjson.Compact(edits[i].After), err
	})
	if err != nil {
		return nil, err
	}
	return edits, nil
}
