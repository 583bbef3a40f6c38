package fulltext

import (
	"context"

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
