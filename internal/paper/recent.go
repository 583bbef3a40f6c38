package paper

import (
	"time"

	"github.com/papersift/papersift/arxiv"
)

// InFuture allows a day for time zones.
func InFuture(id arxiv.ID, now time.Time) bool { return id.Month().After(now.Add(24 * time.Hour)) }

// MayNotBeIndexed reports whether an id is so new that arXiv's index, which
// trails announcements by a day or more, could lack a real paper.
func MayNotBeIndexed(id arxiv.ID, now time.Time) bool {
	const lag = 3 * 24 * time.Hour
	return now.Before(id.Month().AddDate(0, 1, 0).Add(lag)) && !InFuture(id, now)
}
