package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Marked returns the papers with any of the marks and all of the tags, the latest marked first.
func (l *Library) Marked(ctx context.Context, tags []string, marks ...paper.Mark) ([]paper.Paper, error) {
	papers, err := l.store.Marked(ctx, marks...)
	tags = ParseTags(tags...)
	return slices.DeleteFunc(papers, func(p paper.Paper) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return !hasTag(p.Tags, tag) })
	}), err
}

// EachShortlistBrief visits the kept and proposed papers in no order, each with
// only the opening of its abstract. Visit must not use the service.
func (l *Library) EachShortlistBrief(ctx context.Context, visit func(paper.Paper)) error {
	return l.store.EachMarkedBrief(ctx, visit, paper.Kept, paper.Proposed)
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

// Keep fetches papers and puts those that exist on the shortlist. Tags are
// added to a paper's own, and a note replaces its note.
func (l *Library) Keep(ctx context.Context, ids, tags []string, note *string) (GetResult, error) {
	return l.KeepUnder(ctx, ids, nil, tags, note)
}

// KeepUnder is Keep for papers that bring their citation keys, by id. A note
// names each key that could not be taken over.
func (l *Library) KeepUnder(ctx context.Context, ids []string, keys map[string]string, tags []string, note *string) (GetResult, error) {
	change := Change{Mark: new(paper.Kept), Note: note, AddTags: tags}
	if err := change.check(); err != nil {
		return GetResult{}, err
	}
	r, err := l.Get(ctx, GetArgs{IDs: ids})
	if err != nil {
		return r, err
	}
	if err := l.adoptKeys(ctx, r.Papers, keys); err != nil {
		return r, err
	}
	edits, err := l.Mark(ctx, r.Papers, change)
	for i, e := range edits {
		r.Papers[i] = e.After
		if brought := keys[e.After.ID.Base]; brought != "" && brought != e.After.Key {
			r.Notes = append(r.Notes, keyNote(e.After, brought))
		}
	}
	return r, err
}

func (l *Library) adoptKeys(ctx context.Context, papers []paper.Paper, keys map[string]string) error {
	var keyed []paper.Paper
	for _, p := range papers {
		p.Key = keys[p.ID.Base]
		if paper.IsUsableKey(p.Key) {
			keyed = append(keyed, p)
		}
	}
	if len(keyed) == 0 {
		return nil
	}
	return l.store.AdoptKeys(ctx, keyed)
}

func keyNote(p paper.Paper, brought string) string {
	why := "it had a key here already, or another paper has that one"
	if !paper.IsUsableKey(brought) {
		why = "not every program reads the characters in that one"
	}
	return fmt.Sprintf("The key of %s is %s and not %s: %s.", p.ID.Base, p.Key, words.Shorten(brought, 60), why)
}

// Remove takes papers off the shortlist, keeping their notes and tags, and
// names the ids that were not on it. It needs no network.
func (l *Library) Remove(ctx context.Context, texts []string) (removed []paper.Paper, missing []string, err error) {
	shortlist, err := l.Marked(ctx, nil, paper.Kept, paper.Proposed)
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

// Export renders papers under their citation keys.
func (l *Library) Export(ctx context.Context, format export.Format, papers []paper.Paper) ([]byte, error) {
	papers, err := l.WithKeys(ctx, papers)
	if err != nil {
		return nil, err
	}
	return export.Render(format, papers, export.Options{Demo: l.config.Demo}), nil
}
