package fulltext

import (
	"context"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store"
)

// StoredAmong names, by base id, the latest version of each paper whose text is stored. It reads no text.
func (r *Reader) StoredAmong(ctx context.Context, ids []string) (map[string]store.StoredBody, error) {
	all, err := r.store.StoredBodies(ctx, ids, asText)
	latest := make(map[string]store.StoredBody, len(all))
	for _, body := range all {
		latest[body.ID.Base] = body
	}
	return latest, err
}

// storedTexts names, by base id, the texts that may be stored of some papers: the latest version, and then the user's own files.
func (r *Reader) storedTexts(ctx context.Context, ids []string) (map[string][]arxiv.ID, error) {
	texts, err := r.store.OwnFilesOf(ctx, ids)
	if err != nil {
		return nil, err
	}
	latest, err := r.StoredAmong(ctx, ids)
	for id, body := range latest {
		texts[id] = append([]arxiv.ID{body.ID}, texts[id]...)
	}
	return texts, err
}

// KeptTexts returns the latest stored text of each paper that is highlighted, or kept in any project. It makes no request.
func (r *Reader) KeptTexts(ctx context.Context) (texts []*Text, err error) {
	papers, err := r.store.KeptOrHighlighted(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := r.storedTexts(ctx, store.BaseIDs(papers))
	if err != nil {
		return nil, err
	}
	for _, p := range papers {
		for _, p.ID = range stored[p.ID.Base] {
			if text, err := r.Stored(ctx, p); err != nil {
				return nil, err
			} else if text != nil {
				texts = append(texts, text)
				break
			}
		}
	}
	return texts, nil
}
