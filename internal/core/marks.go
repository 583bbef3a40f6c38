package core

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
)

// Limits on what is stored with a paper.
const (
	maxNoteChars = 20_000
	maxTagChars  = 60
	maxTags      = 50
)

// Change is a person's edit to marks. A nil field stays as it is.
type Change struct {
	Mark    *paper.Mark
	Note    *string
	Tags    *[]string
	AddTags []string
}

// Edit is one paper before and after a change.
type Edit = store.Edit

// Mark applies a change to every paper, or to none, and returns once it is on disk.
func (s *Service) Mark(ctx context.Context, papers []paper.Paper, change Change) ([]Edit, error) {
	if err := change.check(); err != nil {
		return nil, err
	}
	return s.store.EditMarks(ctx, recordsOf(papers), func(_ int, m *paper.Marks) {
		if change.Mark != nil {
			if m.Mark == paper.Kept && *change.Mark == paper.Kept { // keeping again settles any news of it in the inbox
				m.MarkedAt = later(time.UnixMilli(s.now().UnixMilli()).UTC(), m.MarkedAt.Add(time.Millisecond))
			}
			m.Mark = *change.Mark
		}
		if change.Note != nil {
			m.Note = strings.TrimSpace(words.Printable(*change.Note))
		}
		if change.Tags != nil {
			m.Tags = *change.Tags
		}
		m.Tags = ParseTags(slices.Concat(m.Tags, change.AddTags)...)
	})
}

func (c Change) check() error {
	if c.Note != nil && utf8.RuneCountInString(*c.Note) > maxNoteChars {
		return fault.Inputf("the note is over the limit of %d characters: shorten it", maxNoteChars)
	}
	tags := c.AddTags
	if c.Tags != nil {
		tags = slices.Concat(tags, *c.Tags)
	}
	if tags = ParseTags(tags...); len(tags) > maxTags {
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
func (s *Service) Undo(ctx context.Context, edits []Edit) ([]Edit, error) {
	records := make([]arxiv.Paper, len(edits))
	for i, e := range edits {
		records[i] = e.After.Paper
	}
	return s.store.EditMarks(ctx, records, func(i int, m *paper.Marks) {
		before, after := edits[i].Before, edits[i].After
		if before.Mark != after.Mark || !before.MarkedAt.Equal(after.MarkedAt) && m.Mark == after.Mark {
			m.Mark, m.MarkedAt, m.Reason = before.Mark, before.MarkedAt, before.Reason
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
func (s *Service) Refreshed(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	return s.store.WithMarks(ctx, recordsOf(papers))
}

func recordsOf(papers []paper.Paper) []arxiv.Paper {
	records := make([]arxiv.Paper, len(papers))
	for i, p := range papers {
		records[i] = p.Paper
	}
	return records
}
