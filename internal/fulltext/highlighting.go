package fulltext

import (
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext/highlights"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// HighlightIndex returns an index of the passages as they are shown.
func (t *Text) HighlightIndex() *highlights.Index {
	passages, sections := make([]string, len(t.Passages)), make([]string, len(t.Passages))
	for i, p := range t.Passages {
		passages[i], sections[i] = words.Printable(p.Text), p.Section
	}
	return highlights.NewIndex(passages, sections)
}

// HighlightOf returns a highlight of some words as the text has them: at their first place, in a section if one is named.
// If one of made has them at that place, it is returned.
func (t *Text) HighlightOf(quotation, section string, made ...paper.Highlight) (paper.Highlight, error) {
	in, first, last, err := t.partNamed(section)
	if err != nil {
		return paper.Highlight{}, err
	}
	i, start, end, found := (&Text{Passages: in.Passages[first:last]}).HighlightIndex().Locate(paper.Highlight{Text: words.Clean(quotation)})
	if !found {
		const format = "%s does not have the words %q there; copy them from papersift read, whose --find can look for them"
		return paper.Highlight{}, fault.Inputf(format, t.Paper.ID, words.Shorten(quotation, 60))
	}
	at, index := first+i, in.HighlightIndex()
	h := index.Mark(at, start, end)
	h.ID, h.Version = t.Paper.ID.Base, t.Paper.ID.Version
	for _, old := range made {
		if i, from, to, found := index.Locate(old); old.Key() == h.Key() || found && i == at && from < end && start < to && old.WordsKey() == h.WordsKey() {
			return old, nil
		}
	}
	return h, nil
}

// VersionWith returns the text in which to show a highlight of p: the latest that is stored and still has
// the words, and otherwise the version in which it was made. It makes no request.
func (r *Reader) VersionWith(ctx context.Context, p arxiv.Paper, h paper.Highlight) (arxiv.ID, error) {
	madeIn := p.ID
	stored, err := r.storedTexts(ctx, []string{p.ID.Base})
	texts := stored[p.ID.Base]
	if p.ID.IsArxiv() && h.Version > 0 {
		madeIn.Version = h.Version
	} else if len(texts) > 0 && texts[0].IsArxiv() { // it was made in one of the user's files
		texts = slices.Concat(texts[1:], texts[:1])
	}
	for _, p.ID = range texts {
		if text, err := r.Stored(ctx, p); err != nil {
			return madeIn, err
		} else if text != nil {
			if _, _, _, found := text.HighlightIndex().Locate(h); found {
				return p.ID, nil
			}
		}
	}
	return madeIn, err
}
