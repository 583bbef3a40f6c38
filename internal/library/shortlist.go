package library

import (
	"cmp"
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
)

// Marked returns the papers with any of the marks and all of the tags, the latest marked first.
func (l *Library) Marked(ctx context.Context, tags []string, marks ...paper.Mark) ([]paper.Paper, error) {
	papers, err := l.store.Marked(ctx, marks...)
	return withTags(papers, tags), err
}

// Noted returns the papers that have a note or a tag, whatever their marks, and all of the tags.
func (l *Library) Noted(ctx context.Context, tags []string) ([]paper.Paper, error) {
	papers, err := l.store.Noted(ctx)
	return withTags(papers, tags), err
}

func withTags(papers []paper.Paper, tags []string) []paper.Paper {
	tags = paper.ParseTags(tags...)
	return slices.DeleteFunc(papers, func(p paper.Paper) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return !paper.HasTag(p.Tags, tag) })
	})
}

// ShortlistTop is what a screen can show before the whole shortlist has been read.
type ShortlistTop struct {
	Papers         []paper.Paper // proposals first, and the latest marked first
	Proposed, Kept int
}

// ShortlistTop returns up to limit papers of each mark, and counts them all.
func (l *Library) ShortlistTop(ctx context.Context, limit int) (ShortlistTop, error) {
	var records []arxiv.Paper
	counts := map[paper.Mark]int{}
	for _, mark := range []paper.Mark{paper.Proposed, paper.Kept} {
		latest, err := l.store.LatestMarked(ctx, mark, limit)
		if err != nil {
			return ShortlistTop{}, err
		}
		records = append(records, latest...)
		counts[mark], err = l.store.CountMarked(ctx, mark)
		if err != nil {
			return ShortlistTop{}, err
		}
	}
	papers, err := l.store.WithMarks(ctx, records)
	return ShortlistTop{Papers: papers, Proposed: counts[paper.Proposed], Kept: counts[paper.Kept]}, err
}

// Whole returns papers of a list with their whole abstracts, and their marks as they are now.
func (l *Library) Whole(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	records := paper.Records(papers)
	abstracts, err := l.Abstracts(ctx, store.BaseIDs(records))
	if err != nil {
		return nil, err
	}
	for i, p := range papers {
		if p.Brief {
			records[i].Abstract = cmp.Or(abstracts[p.ID.Base], p.Abstract)
		}
	}
	return l.store.WithMarks(ctx, records)
}

// Abstracts returns the whole abstracts of papers in the library, by id.
func (l *Library) Abstracts(ctx context.Context, ids []string) (map[string]string, error) {
	records, err := l.store.Records(ctx, ids)
	abstracts := make(map[string]string, len(records))
	for id, record := range records {
		abstracts[id] = record.Abstract
	}
	return abstracts, err
}

// Remove takes papers off the shortlist, keeping their notes and tags, and
// names the ids that were not on it. It needs no network.
func (l *Library) Remove(ctx context.Context, texts []string) (removed []paper.Paper, missing []string, err error) {
	shortlist, err := l.Marked(ctx, nil, paper.Kept, paper.Proposed)
	if err != nil {
		return nil, nil, err
	}
	for _, text := range texts {
		id, err := l.IDOf(ctx, text)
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
	edits, err := l.Mark(ctx, removed, Change{Mark: new(paper.Unmarked)})
	for i, e := range edits {
		removed[i] = e.After
	}
	return removed, missing, err
}

// WithKeys returns papers, each with the citation key that it will always have.
func (l *Library) WithKeys(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	if !slices.ContainsFunc(papers, func(p paper.Paper) bool { return p.Key == "" }) {
		return papers, nil
	}
	papers = slices.Clone(papers)
	return papers, l.store.AssignKeys(ctx, papers)
}

// WithEntries gives papers their entries as they are now. A screen's copy may have none, or an old one.
func (l *Library) WithEntries(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	stored, err := l.Refreshed(ctx, papers)
	papers = slices.Clone(papers)
	for i, p := range stored {
		papers[i].Entry, papers[i].EntryVenue, papers[i].Files = p.Entry, p.EntryVenue, p.Files
		if p.Entry != nil && papers[i].Key != papers[i].BibKey {
			papers[i].Key = cmp.Or(p.Key, papers[i].Key)
		}
	}
	return papers, err
}

// Export renders papers under their citation keys.
func (l *Library) Export(ctx context.Context, format export.Format, papers []paper.Paper, o export.Options) ([]byte, error) {
	papers, err := l.WithEntries(ctx, papers)
	if err == nil {
		papers, err = l.WithKeys(ctx, papers)
	}
	if err != nil {
		return nil, err
	}
	o.Demo = l.config.Demo
	return export.Render(format, papers, o), nil
}
