package core

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
)

// Limits on what is stored with a paper.
const (
	MaxNoteChars = 20_000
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
	if c.Note != nil && utf8.RuneCountInString(*c.Note) > MaxNoteChars {
		return fmt.Errorf("the note is over the limit of %d characters: shorten it", MaxNoteChars)
	}
	tags := c.AddTags
	if c.Tags != nil {
		tags = slices.Concat(tags, *c.Tags)
	}
	if tags = ParseTags(tags...); len(tags) > maxTags {
		return fmt.Errorf("%d tags are over the limit of %d: use fewer", len(tags), maxTags)
	}
	for _, tag := range tags {
		if utf8.RuneCountInString(tag) > maxTagChars {
			return fmt.Errorf("the tag %q is over the limit of %d characters: separate tags with commas", words.Shorten(tag, 30), maxTagChars)
		}
	}
	return nil
}

// ParseTags splits comma-separated lists into tags, without a leading # and
// without repeats that differ only in case.
func ParseTags(lists ...string) []string {
	var tags []string
	for tag := range strings.SplitSeq(strings.ReplaceAll(strings.Join(lists, ","), " #", ","), ",") {
		if tag = strings.TrimLeft(words.Clean(tag), "# "); tag != "" && !HasTag(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// HasTag ignores case.
func HasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(t string) bool { return strings.EqualFold(t, tag) })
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

// tagsUndone is before, with what was added and removed between after and now.
func tagsUndone(before, after, now []string) []string {
	kept := slices.DeleteFunc(slices.Clone(before), func(tag string) bool { return HasTag(after, tag) && !HasTag(now, tag) })
	added := slices.DeleteFunc(slices.Clone(now), func(tag string) bool { return HasTag(after, tag) })
	return ParseTags(slices.Concat(kept, added)...)
}

// Marked returns the papers with any of the marks and all of the tags, the latest marked first.
func (s *Service) Marked(ctx context.Context, tags []string, marks ...paper.Mark) ([]paper.Paper, error) {
	papers, err := s.store.Marked(ctx, marks...)
	tags = ParseTags(tags...)
	return slices.DeleteFunc(papers, func(p paper.Paper) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return !HasTag(p.Tags, tag) })
	}), err
}

// EachShortlistBrief visits the kept and proposed papers in no order, each with
// only the opening of its abstract. Visit must not use the service.
func (s *Service) EachShortlistBrief(ctx context.Context, visit func(paper.Paper)) error {
	return s.store.EachMarkedBrief(ctx, visit, paper.Kept, paper.Proposed)
}

// Abstracts returns the whole abstracts of papers in the library, by id.
func (s *Service) Abstracts(ctx context.Context, ids []string) (map[string]string, error) {
	records, err := s.store.Records(ctx, ids)
	abstracts := make(map[string]string, len(records))
	for id, record := range records {
		abstracts[id] = record.Abstract
	}
	return abstracts, err
}

// Refreshed returns the papers with their marks as they are now.
func (s *Service) Refreshed(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	return s.store.WithMarks(ctx, recordsOf(papers))
}

// Keep fetches papers and puts those that exist on the shortlist. Tags are
// added to a paper's own, and a note replaces its note.
func (s *Service) Keep(ctx context.Context, ids, tags []string, note *string) (GetResult, error) {
	change := Change{Mark: new(paper.Kept), Note: note, AddTags: tags}
	if err := change.check(); err != nil {
		return GetResult{}, err
	}
	r, err := s.Get(ctx, GetArgs{IDs: ids})
	if err != nil {
		return r, err
	}
	edits, err := s.Mark(ctx, r.Records, change)
	for i, e := range edits {
		r.Records[i], r.Papers[i] = e.After, e.After.View()
	}
	return r, err
}

// Remove takes papers off the shortlist, keeping their notes and tags, and
// names the ids that were not on it. It needs no network.
func (s *Service) Remove(ctx context.Context, texts []string) (removed []paper.Paper, missing []string, err error) {
	shortlist, err := s.Marked(ctx, nil, paper.Kept, paper.Proposed)
	if err != nil {
		return nil, nil, err
	}
	for _, text := range texts {
		id, err := arxiv.ParseID(text)
		if err != nil {
			return nil, nil, err
		}
		same := func(p paper.Paper) bool { return p.ID.Base == id.Base }
		if i := slices.IndexFunc(shortlist, same); i < 0 {
			missing = append(missing, id.Base)
		} else if !slices.ContainsFunc(removed, same) {
			removed = append(removed, shortlist[i])
		}
	}
	edits, err := s.Mark(ctx, removed, Change{Mark: new(paper.Unmarked)})
	for i, e := range edits {
		removed[i] = e.After
	}
	return removed, missing, err
}

// Export renders papers, each under the citation key that it will always have.
func (s *Service) Export(ctx context.Context, format export.Format, papers []paper.Paper) ([]byte, error) {
	if slices.ContainsFunc(papers, func(p paper.Paper) bool { return p.Key == "" }) {
		papers = slices.Clone(papers)
		if err := s.store.AssignKeys(ctx, papers); err != nil {
			return nil, err
		}
	}
	return export.Render(format, papers, export.Options{Demo: s.config.Demo}), nil
}

func recordsOf(papers []paper.Paper) []arxiv.Paper {
	records := make([]arxiv.Paper, len(papers))
	for i, p := range papers {
		records[i] = p.Paper
	}
	return records
}
