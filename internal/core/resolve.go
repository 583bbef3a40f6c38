package core

import (
	"context"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/progress"
)

// resolution is what is known about some ids, each as asked for. An id that is
// neither found nor absent could not be checked, and outage says why.
type resolution struct {
	found  map[arxiv.ID]resolved
	absent map[arxiv.ID]bool
	asked  bool // arXiv answered at least one request
	outage error
	notes  []string
}

type resolved struct {
	arxiv.Paper
	source Source
}

type resolveOptions struct {
	current bool  // a record fetched before arXiv's last announcement is not fresh enough
	outage  error // arXiv has just failed, so it is not to be asked
}

// resolve answers from the store what is fresh there and asks arXiv for the
// rest, saving each batch as it comes. After a failure it stops asking, and
// stale records stand in.
func (s *Service) resolve(ctx context.Context, stage string, ids []arxiv.ID, o resolveOptions) (resolution, error) {
	r, ask, err := s.resolveStored(ctx, ids, o.current)
	if err != nil || len(ask) == 0 {
		return r, err
	}
	if r.outage = o.outage; s.config.Offline {
		r.outage = errOffline()
	}
	if r.outage != nil {
		return r, nil
	}
	done := 0
	for _, batch := range s.client.Batches(ask) {
		progress.Reached(ctx, stage, done, len(ask))
		lookup, err := askArxiv(ctx, func(ctx context.Context) (arxiv.Lookup, error) { return s.client.Lookup(ctx, batch) })
		if arxiv.Unavailable(err) {
			r.outage = err
			break
		} else if err != nil {
			return r, err
		}
		if err := s.store.SaveLookup(context.WithoutCancel(ctx), lookup); err != nil {
			r.notes = []string{notSaved(err)}
		}
		for id, p := range lookup.Found {
			r.found[id] = resolved{p, FromArxiv}
		}
		for _, id := range lookup.Missing {
			r.markAbsent(id)
		}
		done, r.asked = done+len(batch), true
	}
	return r, nil
}

// markAbsent lets a stored record stand: a paper from the daily feed is real
// before the API's index has it.
func (r resolution) markAbsent(id arxiv.ID) {
	if _, stored := r.found[id]; !stored {
		r.absent[id] = true
	}
}

func (s *Service) resolveStored(ctx context.Context, ids []arxiv.ID, current bool) (r resolution, ask []arxiv.ID, err error) {
	r = resolution{found: map[arxiv.ID]resolved{}, absent: map[arxiv.ID]bool{}}
	var bases []string
	var numbered []arxiv.ID
	for _, id := range ids {
		if bases = append(bases, id.Base); id.Version > 0 {
			numbered = append(numbered, id)
		}
	}
	records, err := s.store.Records(ctx, bases)
	if err != nil {
		return r, nil, err
	}
	versions, err := s.store.Versions(ctx, numbered)
	if err != nil {
		return r, nil, err
	}
	absent, err := s.store.Absent(ctx, ids)
	if err != nil {
		return r, nil, err
	}
	seen := map[arxiv.ID]bool{}
	for _, id := range ids {
		if seen[id] {
			continue
		}
		seen[id] = true
		record, stored := records[id.Base]
		stored = stored && (id.Version == 0 || id.Version == record.ID.Version)
		if stored {
			r.found[id] = resolved{record.Paper, FromLibrary}
		}
		switch version, ok := versions[id]; {
		case stored && record.Fresh(s.now()) && (!current || arxiv.NextAnnouncement(record.Fetched).After(s.now())):
			r.found[id] = resolved{record.Paper, FromCache}
		case ok && !stored:
			r.found[id] = resolved{version, FromCache}
		case absent[id.String()]:
			r.markAbsent(id)
		default:
			ask = append(ask, id)
		}
	}
	return r, ask, nil
}
