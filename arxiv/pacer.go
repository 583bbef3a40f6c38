package arxiv

import (
	"time"

	"github.com/papersift/papersift/internal/pace"
)

// Interval is the least time between two requests that arXiv's terms allow.
const Interval = 3 * time.Second

// Pacer lets one request run at a time, with an interval between the end of
// one and the start of the next, and holds all of them back while arXiv
// throttles. Calls that are queued behind an outage fail with it.
type Pacer struct{ shared *pace.Pacer }

// NewPacer returns a Pacer that shares its pace and cooldown with every other
// process that names the same lock file. With "" it paces only its own callers.
func NewPacer(lockFile string, interval time.Duration) *Pacer {
	return &Pacer{pace.NewPacer(lockFile, interval)}
}
