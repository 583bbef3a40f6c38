package core

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
	"github.com/papersift/papersift/skill"
)

// Decision is a person's word on a citation or a piece of evidence.
type Decision = store.Decision

// The decisions.
const (
	Confirmed = store.Confirmed
	Rejected  = store.Rejected
)

// key identifies a citation by its id and all that is said of it, so that a decision outlives
// edits elsewhere in the document, and lapses when the citation itself changes.
func (c Citation) key() string {
	said := c.Cited.Text
	for _, sentence := range c.Cited.Sentences {
		said += " " + sentence.Text
	}
	digest := sha256.Sum256([]byte(c.ID + "\n" + strings.Join(words.Split(said), " ")))
	return hex.EncodeToString(digest[:16])
}

// LoadDecisions sets each citation's decision to the stored one.
func (s *Service) LoadDecisions(ctx context.Context, citations []Citation) error {
	keys := make([]string, len(citations))
	for i, c := range citations {
		keys[i] = c.Key
	}
	decisions, err := s.store.Decisions(ctx, keys)
	for i, key := range keys {
		citations[i].Decision = decisions[key]
	}
	return err
}

// Decide stores a person's decision or note on a citation; nil leaves either as it is.
func (s *Service) Decide(ctx context.Context, key string, decision, note *string) (before, after Decision, err error) {
	if err := (Change{Note: note}).check(); err != nil {
		return before, after, err
	}
	return s.store.EditDecision(ctx, key, func(d *Decision) {
		d.Decision = *cmp.Or(decision, &d.Decision)
		d.Note = strings.TrimSpace(words.Printable(*cmp.Or(note, &d.Note)))
	})
}

// Assessment is a person's word on a check. A nil field stays as it is.
type Assessment struct {
	Verdict, Note *string
	Decision      *string // on the piece of evidence at Evidence
	Evidence      int
}

// Assess records a person's word beside the maker's, and returns what would take it back.
func (s *Service) Assess(ctx context.Context, id string, a Assessment) (c Check, undo Assessment, err error) {
	if err := (Change{Note: a.Note}).check(); err != nil {
		return c, undo, err
	}
	swap := func(field, value *string) *string {
		if value == nil {
			return nil
		}
		old := *field
		*field = strings.TrimSpace(words.Printable(*value))
		return &old
	}
	c, err = s.store.SaveCheck(ctx, Check{ID: id}, func(c *Check, _ skill.Trail) error {
		undo = Assessment{Verdict: swap(&c.HumanVerdict, a.Verdict), Note: swap(&c.Note, a.Note), Evidence: a.Evidence}
		if a.Evidence >= 0 && a.Evidence < len(c.Evidence) {
			undo.Decision = swap(&c.Evidence[a.Evidence].Decision, a.Decision)
		}
		return nil
	})
	return c, undo, err
}
