// Package inbox brings the user what is new in all that they follow.
//
// A refresh takes a followed category from the daily feed, with OAI-PMH for the
// days missed, and any other follow from a search over a window of dates. It
// then looks the kept papers up again, for new versions. What arrives stays
// listed until it is marked, in an order learnt from the marks (package suggest), beside
// any suggestions.
package inbox

import (
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/store"
)

// Inbox is safe for concurrent use.
type Inbox struct {
	offline   bool
	library   *library.Library
	client    *arxiv.Client
	suggester *suggest.Suggester
	store     *store.Store
	now       func() time.Time
}

// New makes no request.
func New(cfg config.Config, l *library.Library, client *arxiv.Client, suggester *suggest.Suggester, s *store.Store, now func() time.Time) *Inbox {
	return &Inbox{offline: cfg.Offline, library: l, client: client, suggester: suggester, store: s, now: now}
}
