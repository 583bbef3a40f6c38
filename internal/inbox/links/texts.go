package links

import (
	"context"
	"slices"
	"sync"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
)

// mostAdded is how many new papers are worth going through, rather than looking every reference up again.
const mostAdded = 5000

// texts reads each stored text once, and looks a reference up again only when the library gains a paper that it may mean.
type texts struct {
	bodies *fulltext.Reader
	store  *store.Store

	mu      sync.Mutex
	lists   map[string]list // by base id
	lastRow int             // of the library, when the lists were last brought up to date
}

// list is the references of one text.
type list struct {
	from       store.StoredBody
	references []reference
}

type reference struct {
	id      string // of the work; "" if it is unknown
	settled bool   // the library, as it is, can say no more

	// What a reference with no arXiv id says.
	doi     arxiv.ID
	titles  []string
	keys    []string // of its titles and its DOI
	authors names.List
}

// cited has an entry for each paper with a stored text that has references. The caller may change it.
func (t *texts) cited(ctx context.Context, ids []string) (map[string][]string, error) {
	cited := map[string][]string{}
	stored, err := t.bodies.StoredAmong(ctx, ids)
	if len(stored) == 0 || err != nil {
		return cited, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.noteAdded(ctx); err != nil {
		return nil, err
	}
	for id, body := range stored {
		if t.lists[id].from != body {
			references, err := t.read(ctx, body.ID)
			if err != nil {
				return nil, err
			}
			t.lists[id] = list{body, references}
		}
		if references := t.lists[id].references; len(references) > 0 {
			if cited[id], err = t.worksOf(ctx, references); err != nil {
				return nil, err
			}
		}
	}
	return cited, nil
}

// noteAdded unsettles the references that may mean a paper added since the last call.
func (t *texts) noteAdded(ctx context.Context) error {
	last, err := t.store.LastRow(ctx)
	if err != nil || last == t.lastRow {
		return err
	}
	all := len(t.lists) == 0 || last < t.lastRow || last > t.lastRow+mostAdded
	added := map[string]bool{}
	if !all {
		papers, err := t.store.AddedAfter(ctx, t.lastRow)
		if err != nil {
			return err
		}
		for _, p := range papers {
			added[paper.TitleKey(p.Title)] = true
			for _, doi := range p.DOIs {
				added[paper.DOIID(doi).Base] = true
			}
		}
	}
	for _, l := range t.lists {
		for i, r := range l.references {
			if slices.ContainsFunc(r.keys, func(key string) bool { return all || added[key] }) {
				l.references[i].settled = false
			}
		}
	}
	t.lastRow = last
	return nil
}

func (t *texts) read(ctx context.Context, version arxiv.ID) (references []reference, err error) {
	text, err := t.bodies.Stored(ctx, arxiv.Paper{ID: version})
	if text == nil {
		return nil, err
	}
	var withoutID []fulltext.Reference
	for _, r := range text.References {
		if id, err := arxiv.ParseID(r.ID); err == nil {
			references = append(references, reference{id: id.Base, settled: true})
		} else {
			withoutID = append(withoutID, r)
		}
	}
	d, err := verify.ReadReferences(ctx, "", withoutID)
	for _, cited := range d.WithoutID {
		r := reference{titles: judge.TitlesToFind(cited), authors: cited.Authors}
		for _, title := range r.titles {
			r.keys = append(r.keys, paper.TitleKey(title))
		}
		if cited.DOI != "" && !cited.DOIMayBeCut {
			r.doi = paper.DOIID(cited.DOI)
			r.keys = append(r.keys, r.doi.Base)
		}
		references = append(references, r)
	}
	return references, err
}

func (t *texts) worksOf(ctx context.Context, references []reference) (works []string, err error) {
	for i := range references {
		r := &references[i]
		if !r.settled {
			if r.id, err = t.find(ctx, *r); err != nil {
				return nil, err
			}
			r.settled = true
		}
		if r.id != "" {
			works = append(works, r.id)
		}
	}
	return works, nil
}

// find prefers the library's paper with the cited title to the cited DOI, which is often that of its published version.
func (t *texts) find(ctx context.Context, r reference) (string, error) {
	for _, title := range r.titles {
		papers, err := t.store.Titled(ctx, title)
		if err != nil {
			return "", err
		}
		papers = slices.DeleteFunc(papers, func(p arxiv.Paper) bool { return !judge.MayMean(r.authors, p) })
		if i := slices.IndexFunc(papers, func(p arxiv.Paper) bool { return p.ID.IsArxiv() }); len(papers) > 0 {
			return papers[max(i, 0)].ID.Base, nil
		}
	}
	if r.doi.Base == "" {
		return "", nil
	}
	id, err := t.store.KnownAs(ctx, r.doi)
	return id.Base, err
}
