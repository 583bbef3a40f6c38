package check

import (
	"context"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/skill"
)

// Assessment is a person's word on a check. A nil field stays as it is.
type Assessment struct {
	Verdict  *string
	Note     *paper.NoteEdit
	Decision *string // on the piece of evidence at Evidence
	Evidence int

	undoing bool
}

// Assessed is a check after an assessment.
type Assessed struct {
	Check
	Undo     Assessment
	BothKept bool // the note had changed meanwhile, and now has both texts
}

// Assess records a person's word beside the maker's. A note that was changed elsewhere loses nothing.
func (cs *Checks) Assess(ctx context.Context, id string, a Assessment) (r Assessed, err error) {
	if a.Note != nil && !a.undoing {
		if err := a.Note.Check(); err != nil {
			return r, err
		}
	}
	swap := func(field, value *string) *string {
		if value == nil {
			return nil
		}
		old := *field
		*field = *value
		return &old
	}
	r.Check, err = cs.save(ctx, Check{ID: id}, func(c *Check, _ skill.Trail) error {
		r.Undo = Assessment{Verdict: swap(&c.HumanVerdict, a.Verdict), Evidence: a.Evidence, undoing: true}
		if a.Evidence >= 0 && a.Evidence < len(c.Evidence) {
			r.Undo.Decision = swap(&c.Evidence[a.Evidence].Decision, a.Decision)
		}
		if a.Note == nil {
			return nil
		}
		before := c.Note
		if a.undoing {
			c.Note, r.BothKept = paper.UndoNote(a.Note.Text, a.Note.Base, before)
		} else {
			c.Note, r.BothKept = paper.MergeNote(a.Note.Base, a.Note.Text, before)
		}
		r.Undo.Note = &paper.NoteEdit{Base: c.Note, Text: before}
		return nil
	})
	return r, err
}
