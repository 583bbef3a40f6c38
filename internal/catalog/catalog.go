// Package catalog asks doi.org, Crossref, DataCite, dblp and Semantic Scholar about works.
// Each service has its own pace and its own outages, and its answers are kept.
package catalog

import (
	"context"
	"net/http"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
)

// The services, as a Work's Source and as messages name them.
const (
	DOIOrg   = "doi.org"
	Crossref = "crossref"
	DataCite = "datacite"
	DBLP     = "dblp"
)

// dblpDelay is what dblp's robots.txt asks.
const dblpDelay = 10 * time.Second

// Catalogs is safe for concurrent use.
type Catalogs struct {
	doi, crossref, datacite, dblp, scholar *service
}

// New returns the clients. It makes no request.
func New(cfg config.Config, s *store.Store, client *http.Client, version string) *Catalogs {
	open := func(at address, policy pace.Policy) *service {
		return newService(cfg, s, client, version, at, policy)
	}
	return &Catalogs{
		doi:      open(address{"doi.org", "doi_url", cfg.DOIURL, time.Second}, pace.Policy{}),
		crossref: open(address{"Crossref", "crossref_url", cfg.CrossrefURL, crossrefDelay}, pace.Policy{Bans: true, Interval: crossrefInterval}),
		datacite: open(address{"DataCite", "datacite_url", cfg.DataCiteURL, time.Second}, pace.Policy{}),
		dblp:     open(address{"dblp", "dblp_url", cfg.DBLPURL, dblpDelay}, pace.Policy{Accept: "application/sparql-results+json"}),
		// Everyone without a key shares one pool, and a refused request usually passes 3 s later.
		scholar: open(address{Scholar, "scholar_url", cfg.ScholarURL, time.Second}, pace.Policy{Rejection: scholarRejection, BusyPause: 3 * time.Second}),
	}
}

// Answer is what one service said to one question.
type Answer struct {
	Works []paper.Work `json:"works,omitempty"`
	// Partial is set if there may be more, so that the answer shows no absence.
	Partial bool `json:"partial,omitempty"`
	// Agency is where a DOI is registered; "" if it is not.
	Agency string `json:"agency,omitempty"`
	// Impact and Citers are Semantic Scholar's.
	Impact *Impact `json:"impact,omitempty"`
	Citers []Citer `json:"citers,omitempty"`
}

// lifetime is how long an answer is trusted. An absence ends sooner than a record changes.
func (a Answer) lifetime() time.Duration {
	if len(a.Works) == 0 && a.Agency == "" {
		return 24 * time.Hour
	}
	return 7 * 24 * time.Hour
}

// Lookup is one kind of question to one service.
type Lookup struct {
	Service string

	inquiry[Answer]
	// requests is how many a whole batch takes.
	requests int
}

// Time estimates how long some questions take, if the store has none of their answers.
func (l Lookup) Time(questions int) time.Duration {
	if questions == 0 || l.IsOff() {
		return 0
	}
	requests := max(questions*l.requests/l.batch, min(l.requests, 2))
	return time.Duration(requests) * max(l.service.config.IntervalAt(l.service.base, l.service.least), time.Second)
}

// IsOff reports whether the settings keep the service from being asked.
func (l Lookup) IsOff() bool { return l.service.isOff() }

// Probe is one small request that no stored answer serves.
type Probe struct {
	Name  string
	IsOff bool // by the settings
	Ask   func(context.Context) error
}

// Probes returns a probe for each service that references are checked against.
func (c *Catalogs) Probes() []Probe {
	const knownDOI = "10.1109/cvpr.2016.90"
	of := func(s *service, fetch fetcher[Answer], questions ...string) Probe {
		return Probe{s.name, s.isOff(), func(ctx context.Context) error {
			_, err := fetch(ctx, questions)
			return err
		}}
	}
	return []Probe{
		of(c.doi, c.fetchAgencies, knownDOI),
		of(c.crossref, c.fetchDOIs, knownDOI),
		of(c.datacite, c.fetchDeposits, "10.48550/arxiv.1706.03762"),
		{c.dblp.name, c.dblp.isOff(), func(ctx context.Context) error {
			_, err := c.askBranches(ctx, nil, openingBranches)
			return err
		}},
	}
}
