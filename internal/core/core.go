// Package core opens the parts of papersift and holds them for a front end. It
// has no logic of its own.
package core

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/backup"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/figures"
	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/inbox/links"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/model/install"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/zotero"
)

// Service is the features, over one store and one client. It is safe for concurrent use.
type Service struct {
	Config       config.Config
	Library      *library.Library
	Inbox        *inbox.Inbox
	Suggestions  *suggest.Suggester
	Verifier     *verify.Verifier
	Catalogs     *catalog.Catalogs
	Checks       *check.Checks
	FullText     *fulltext.Reader
	Figures      *figures.Gallery
	Bibliography *bibliography.Bibliography
	Zotero       *zotero.Zotero
	Backups      *backup.Backups
	// The local models are nil if the configuration turns them off.
	Encoder, Judge *model.Model
	Models         *install.Installer

	store *store.Store
}

// Options are the parts of a Service that do not come from the configuration.
type Options struct {
	Version string           // the program's, for the User-Agent
	Now     func() time.Time // time.Now if nil
	HTTP    *http.Client     // carries every request; a default one if nil
	// Encoder and Judge stand in for the pinned models, and Outputs for the store as their cache, in tests and benchmarks.
	Encoder, Judge *model.Spec
	Outputs        model.Cache
}

// Open opens the library. With cfg.Demo it touches none of the user's files.
func Open(ctx context.Context, cfg config.Config, o Options) (*Service, error) {
	now := o.Now
	if now == nil {
		now = time.Now
	}
	storePath, lockPath := cfg.Paths.Store, ""
	if cfg.Stateless || cfg.Demo {
		storePath = ""
	}
	if !cfg.Demo {
		lockPath = cfg.SharedLock(cfg.APIURL, cfg.Paths.Lock)
	}
	s, err := store.Open(ctx, storePath, now)
	if err != nil {
		return nil, err
	}
	if cfg.Refresh {
		s.BypassCache()
	}
	client := arxiv.NewClient(arxiv.Options{
		HTTP:     o.HTTP,
		APIURL:   cfg.APIURL,
		RSSURL:   cfg.RSSURL,
		OAIURL:   cfg.OAIURL,
		Product:  "papersift/" + o.Version,
		Contact:  cfg.Contact,
		Timeout:  time.Duration(cfg.TimeoutMS) * time.Millisecond,
		MaxBytes: int64(cfg.MaxBytes),
		Pacer:    arxiv.NewPacer(lockPath, time.Duration(cfg.IntervalMS)*time.Millisecond),
	})
	cache := cmp.Or(o.Outputs, model.Cache(s))
	encoder := model.New(*cmp.Or(o.Encoder, &model.Encoder), cfg.ModelDir, cache)
	judge := model.New(*cmp.Or(o.Judge, &model.Judge), cfg.ModelDir, cache)
	models := install.New(cfg, s, o.HTTP, o.Version, encoder, judge)
	if !cfg.Meaning {
		encoder, judge = nil, nil
	}
	catalogs := catalog.New(cfg, s, o.HTTP, o.Version)
	papers := library.New(cfg, client, catalogs, s, encoder, now)
	backups := backup.New(cfg, s, now)
	if cfg.Project != "" {
		project, err := papers.ProjectNamed(ctx, cfg.Project)
		if err != nil { // another machine may have made it
			backups.TakeIn(ctx)
			project, err = papers.ProjectNamed(ctx, cfg.Project)
		}
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s.Pin(project.Number)
	}
	bodies := fulltext.New(cfg, papers, s, encoder, o.HTTP, o.Version, now)
	suggestions := suggest.New(cfg, papers, links.New(catalogs, bodies, s), s)
	weighers := claim.Models{Encoder: encoder, Judge: judge}
	verifier := verify.New(cfg, papers, catalogs, bodies, weighers, s, now)
	return &Service{
		Config:       cfg,
		Library:      papers,
		Inbox:        inbox.New(cfg, papers, client, suggestions, s, now),
		Suggestions:  suggestions,
		Verifier:     verifier,
		Catalogs:     catalogs,
		Checks:       check.New(cfg, papers, verifier, weighers, s, o.HTTP, now),
		FullText:     bodies,
		Figures:      figures.New(cfg, bodies, s),
		Bibliography: bibliography.New(cfg, papers),
		Zotero:       zotero.New(cfg, papers, o.HTTP, o.Version),
		Backups:      backups,
		Encoder:      encoder,
		Judge:        judge,
		Models:       models,
		store:        s,
	}, nil
}

// Close releases the library and the models.
func (s *Service) Close() error {
	s.Encoder.Close()
	s.Judge.Close()
	return s.store.Close()
}

// Trail is a Service as one conversation uses it.
type Trail struct {
	check.Trail
	Service *Service
}

// Trail pairs the service with the trail of that name.
func (s *Service) Trail(name, model string) Trail { return Trail{s.Checks.Trail(name, model), s} }
