package check

import (
	"context"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/skill"
)

// Assessment is a person's word on a check. A nil field stays as it is.
type Assessment struct {
	Verdict, Note *string
	Decision      *string // on the piece of evidence at Evidence
	Evidence      int
}

// Assess records a person's word beside the maker's, and returns what would take it back.
func (cs *Checks) Assess(ctx context.Context, id string, a Assessment) (c stored.Check, undo Assessment, err error) {
	if err := paper.CheckNote(a.Note); err != nil {
		return c, undo, err
	}
	swap := func(field, value *string) *string {
		if value == nil {
			return nil
		}
		old := *field
		*field = paper.CleanNote(*value)
		return &old
	}
	c, err = cs.store.SaveCheck(ctx, stored.Check{ID: id}, func(c *stored.Check, _ skill.Trail) error {
		undo = Assessment{Verdict: swap(&c.HumanVerdict, a.Verdict), Note: swap(&c.Note, a.Note), Evidence: a.Evidence}
		if a.Evidence >= 0 && a.Evidence < len(c.Evidence) {
			undo.Decision = swap(&c.Evidence[a.Evidence].Decision, a.Decision)
		}
		return nil
	})
	return c, undo, err
}
