// Package core is the one service behind the terminal UI, the commands and the
// agent tools. It decides what to ask arXiv, what the store can answer, and
// what each result may claim.
package core

import (
	"context"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	config  config.Config
	client  *arxiv.Client
	store   *store.Store
	now     func() time.Time
	onClose func()
}

// Options are the parts of a Service that do not come from the configuration.
type Options struct {
	Version string           // the program's, for the User-Agent
	Now     func() time.Time // time.Now if nil
}

// Open opens the library. With cfg.Demo it starts a stand-in for arXiv and
// touches none of the user's files.
func Open(ctx context.Context, cfg config.Config, o Options) (*Service, error) {
	s := &Service{config: cfg, now: o.Now, onClose: func() {}}
	if s.now == nil {
		s.now = time.Now
	}
	path := cfg.Paths.Store
	if cfg.Stateless || cfg.Demo {
		path = ""
	}
	var err error
	if s.store, err = store.Open(ctx, path, s.now); err != nil {
		return nil, err
	}
	if cfg.Demo {
		if err := s.startDemo(ctx); err != nil {
			_ = s.Close()
			return nil, err
		}
	}
	cfg = s.config
	if cfg.Demo {
		cfg.Paths.Lock = ""
	}
	s.client = arxiv.NewClient(arxiv.Options{
		APIURL: cfg.APIURL, RSSURL: cfg.RSSURL, OAIURL: cfg.OAIURL,
		Product: "papersift/" + o.Version, Contact: cfg.Contact,
		Timeout: time.Duration(cfg.TimeoutMS) * time.Millisecond, MaxBytes: int64(cfg.MaxBytes),
		Pacer: arxiv.NewPacer(cfg.Paths.Lock, time.Duration(cfg.IntervalMS)*time.Millisecond),
	})
	if cfg.Demo && !cfg.Offline {
		if err := s.makeDemoChecks(ctx); err != nil {
			_ = s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close releases the library.
func (s *Service) Close() error {
	s.onClose()
	return s.store.Close()
}

// Config is the configuration in force.
func (s *Service) Config() config.Config { return s.config }

// Revision rises whenever any process changes something that a screen shows.
func (s *Service) Revision(ctx context.Context) (int64, error) { return s.store.Revision(ctx) }

// Source says where a result came from.
type Source string

// From most to least current.
const (
	FromArxiv   Source = "arxiv"
	FromCache   Source = "cache"   // arXiv's answer from within the day
	FromLibrary Source = "library" // what happens to be stored, which arXiv has not confirmed
)
