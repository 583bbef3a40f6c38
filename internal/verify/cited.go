package verify

import (
	"context"
	"slices"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// ReadReferences reads each of a paper's references as an entry of a bibliography, whose line is its place in the list.
func ReadReferences(ctx context.Context, name string, references []fulltext.Reference) (cite.Document, error) {
	var source document.Document
	for i, r := range references {
		r.Label = ""
		source.Blocks = append(source.Blocks, document.Block{Kind: document.Entry, Place: document.Place{Line: i + 1}, Text: r.String()})
	}
	return cite.Of(ctx, name, source)
}

// FindCited gives the arXiv ids of the references that print none, by their titles and authors. It asks about
// dozens in one request. After an outage of arXiv, which it returns, it has only those that the library holds.
func (v *Verifier) FindCited(ctx context.Context, references []fulltext.Reference) (map[fulltext.Reference]string, error) {
	d, err := ReadReferences(ctx, "", references)
	if err != nil {
		return nil, err
	}
	var titles []string
	for _, ref := range d.WithoutID {
		if title := judge.TitleToFind(ref); title != "" {
			titles = append(titles, title)
		}
	}
	r := newRun(v, nil)
	if err := r.findTitles(ctx, titles, nil); err != nil {
		return nil, err
	}
	ids := map[fulltext.Reference]string{}
	for _, ref := range d.WithoutID {
		works := r.titled[judge.TitleKey(judge.TitleToFind(ref))]
		if i := slices.IndexFunc(works, func(w paper.Work) bool { return judge.MayMean(ref.Authors, *w.Arxiv) }); i >= 0 {
			ids[references[ref.Line-1]] = works[i].Arxiv.ID.Base
		}
	}
	return ids, r.outage
}
