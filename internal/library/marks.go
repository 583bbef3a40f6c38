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

// maxTags limits the tags of one paper.
const maxTags = 50

// Change is a person's edit to marks. A nil field stays as it is. With no Mark,
// an undecided paper that gets a note or a tag becomes kept.
type Change struct {
	Mark *paper.Mark
	Note *string
	Tags *[]string
	// BaseNote and BaseTags are what Note and Tags were edited from, so that what
	// another process has written since is kept. Without them, those replace.
	BaseNote *string
	BaseTags *[]string
	AddNote  string
	AddTags  []string
}

// Edit is one paper before and after a change.
type Edit = store.Edit

const (
	bothTagsKept = "The tags were changed elsewhere meanwhile; both changes are kept"
	laterMark    = "The mark was changed elsewhere meanwhile, and stays"
)

// Mark applies a change to every paper, or to none, and returns once it is on disk.
func (l *Library) Mark(ctx context.Context, papers []paper.Paper, change Change) ([]Edit, error) {
	if err := change.check(); err != nil {
		return nil, err
	}
	return l.store.EditMarks(ctx, paper.Records(papers), func(i int, m *paper.Marks) (string, error) {
		return l.apply(change, papers[i].ID, m)
	})
}

func (l *Library) apply(change Change, id arxiv.ID, m *paper.Marks) (conflict string, err error) {
	was := *m
	if change.Tags != nil {
		base := *cmp.Or(change.BaseTags, &was.Tags)
		m.Tags = mergeTags(base, *change.Tags, was.Tags)
		if !slices.Equal(base, was.Tags) && !slices.Equal(m.Tags, *change.Tags) {
			conflict = bothTagsKept
		}
	}
	m.Tags = paper.ParseTags(slices.Concat(m.Tags, change.AddTags)...)
	if change.Note != nil {
		var both bool
		if m.Note, both = paper.MergeNote(*cmp.Or(change.BaseNote, &was.Note), *change.Note, was.Note); both {
			conflict = paper.BothKept
		}
	}
	longer := paper.NoteEdit{Base: m.Note, Text: paper.AddNote(m.Note, change.AddNote)}
	if longer.Check() != nil {
		const format = "the note on %s would be over the limit of %d characters, so nothing was changed: shorten it first"
		return "", fault.Inputf(format, id.Base, paper.MaxNoteChars)
	}
	m.Note = longer.Text

	annotated := m.Note != was.Note && m.Note != "" || slices.ContainsFunc(m.Tags, func(tag string) bool { return !paper.HasTag(was.Tags, tag) })
	switch {
	case change.Mark != nil:
		if keptAgain := m.Mark == paper.Kept && *change.Mark == paper.Kept; keptAgain {
			// A later date settles any news of the paper in the inbox.
			m.MarkedAt = time.UnixMilli(max(l.now().UnixMilli(), m.MarkedAt.UnixMilli()+1)).UTC()
		}
		m.Mark = *change.Mark
	case annotated && m.Mark.IsUndecided():
		m.Mark = paper.Kept
	}
	return conflict, nil
}

func (c Change) check() error {
	if c.Note != nil {
		if err := (paper.NoteEdit{Base: *cmp.Or(c.BaseNote, new("")), Text: *c.Note}).Check(); err != nil {
			return err
		}
	}
	if err := paper.CheckNote(&c.AddNote); err != nil {
		return err
	}
	tags := c.AddTags
	if c.Tags != nil {
		tags = slices.Concat(tags, *c.Tags)
	}
	tags = paper.ParseTags(tags...)
	if c.BaseTags != nil { // an import may have brought more than can be typed
		tags = slices.DeleteFunc(tags, func(tag string) bool { return paper.HasTag(*c.BaseTags, tag) })
	}
	if len(tags) > maxTags {
		return fault.Inputf("%d tags are over the limit of %d: use fewer", len(tags), maxTags)
	}
	for _, tag := range tags {
		if utf8.RuneCountInString(tag) > paper.MaxTagChars {
			return fault.Inputf("the tag %q is over the limit of %d characters: separate tags with commas", words.Shorten(tag, 30), paper.MaxTagChars)
		}
	}
	return nil
}

// Undo takes edits back. It keeps what another process has done to the same papers since.
func (l *Library) Undo(ctx context.Context, edits []Edit) ([]Edit, error) {
	records := make([]arxiv.Paper, len(edits))
	for i, e := range edits {
		records[i] = e.After.Paper
	}
	if len(edits) > 0 {
		ctx = store.InProject(ctx, edits[0].Project)
	}
	return l.store.EditMarks(ctx, records, func(i int, m *paper.Marks) (string, error) {
		return undo(edits[i].Before.Marks, edits[i].After.Marks, m), nil
	})
}

func undo(before, after paper.Marks, m *paper.Marks) (conflict string) {
	if !slices.Equal(before.Tags, after.Tags) {
		m.Tags = mergeTags(after.Tags, before.Tags, m.Tags)
		if !slices.Equal(m.Tags, before.Tags) {
			conflict = bothTagsKept
		}
	}
	var both bool
	if m.Note, both = paper.UndoNote(before.Note, after.Note, m.Note); both {
		conflict = paper.BothKept
	}
	switch {
	case before.Mark == after.Mark && before.MarkedAt.Equal(after.MarkedAt):
	case m.Mark != after.Mark && m.Mark != before.Mark:
		return cmp.Or(conflict, laterMark)
	case conflict != "" && m.Mark == paper.Kept && before.Mark.IsUndecided(): // the later work must stay in a list
	case m.Mark == after.Mark:
		m.Mark, m.MarkedAt, m.Reason = before.Mark, before.MarkedAt, before.Reason
	}
	return conflict
}

// Refreshed returns the papers with their marks as they are now.
func (l *Library) Refreshed(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	return l.store.WithMarks(ctx, paper.Records(papers))
}
