package library

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Limits on what is stored with a paper.
const (
	maxTagChars = 60
	maxTags     = 50
)

// Change is a person's edit to marks. A nil field stays as it is.
type Change struct {
	Mark     *paper.Mark
	Note     *string
	BaseNote *string
	Tags     *[]string
	AddTags  []string
}

// Edit is one paper before and after a change.
type Edit = store.Edit

// Mark applies a change to every paper, or to none, and returns once it is on disk.
func (l *Library) Mark(ctx context.Context, papers []paper.Paper, change Change) ([]Edit, error) {
	if err := change.check(); err != nil {
		return nil, err
	}
	return l.store.EditMarks(ctx, paper.Records(papers), func(_ int, m *paper.Marks) {
		if change.Mark != nil {
			if keptAgain := m.Mark == paper.Kept && *change.Mark == paper.Kept; keptAgain {
				// A later date settles any news of the paper in the inbox.
				m.MarkedAt = time.UnixMilli(max(l.now().UnixMilli(), m.MarkedAt.UnixMilli()+1)).UTC()
			}
			m.Mark = *change.Mark
		}
		if change.Note != nil {
			m.Note, _ = paper.MergeNote(*cmp.Or(change.BaseNote, &m.Note), *change.Note, m.Note)
		}
		if change.Tags != nil {
			m.Tags = *change.Tags
		}
		m.Tags = ParseTags(slices.Concat(m.Tags, change.AddTags)...)
	})
}

func (c Change) check() error {
	if err := paper.CheckNote(c.Note); err != nil {
		return err
	}
	tags := c.AddTags
	if c.Tags != nil {
		tags = slices.Concat(tags, *c.Tags)
	}
	tags = ParseTags(tags...)
	if len(tags) > maxTags {
		return fault.Inputf("%d tags are over the limit of %d: use fewer", len(tags), maxTags)
	}
	for _, tag := range tags {
		if utf8.RuneCountInString(tag) > maxTagChars {
			return fault.Inputf("the tag %q is over the limit of %d characters: separate tags with commas", words.Shorten(tag, 30), maxTagChars)
		}
	}
	return nil
}

// Undo takes edits back. It restores only the fields that they changed, so that
// it keeps what another process has done to the same papers since.
func (l *Library) Undo(ctx context.Context, edits []Edit) ([]Edit, error) {
	records := make([]arxiv.Paper, len(edits))
	for i, e := range edits {
		records[i] = e.After.Paper
	}
	return l.store.EditMarks(ctx, records, func(i int, m *paper.Marks) {
		before, after := edits[i].Before, edits[i].After
		keptAgain := !before.MarkedAt.Equal(after.MarkedAt) && m.Mark == after.Mark
		if before.Mark != after.Mark || keptAgain {
			m.Mark = before.Mark
			m.MarkedAt = before.MarkedAt
			m.Reason = before.Reason
		}
		if before.Note != after.Note {
			m.Note = before.Note
		}
		if !slices.Equal(before.Tags, after.Tags) {
			m.Tags = tagsUndone(before.Tags, after.Tags, m.Tags)
		}
	})
}

// Refreshed returns the papers with their marks as they are now.
func (l *Library) Refreshed(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	return l.store.WithMarks(ctx, paper.Records(papers))
}
