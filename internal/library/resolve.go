package library

import (
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/store"
)

// Resolution is what is known about some ids, each as asked for. An id that is
// neither found nor absent could not be checked, and Outage says why.
type Resolution struct {
	Found  map[arxiv.ID]Resolved
	Absent map[arxiv.ID]bool
	Asked  bool // arXiv answered at least one request
	Outage error
	Notes  []string
}

// Resolved is a record, and where it came from.
type Resolved struct {
	arxiv.Paper
	Source Source
}

// ResolveOptions adjust Resolve.
type ResolveOptions struct {
	Current bool  // a record fetched before arXiv's last announcement is not fresh enough
	Outage  error // arXiv has just failed, so it is not to be asked
}

// Resolve answers from the store what is fresh there and asks arXiv for the
// rest, saving each batch as it comes. After a failure it stops asking, and
// stale records stand in. Its progress is reported under stage.
func (l *Library) Resolve(ctx context.Context, stage string, ids []arxiv.ID, o ResolveOptions) (Resolution, error) {
	r, ask, err := l.resolveStored(ctx, ids, o.Current)
	if err != nil || len(ask) == 0 {
		return r, err
	}
	r.Outage = o.Outage
	if l.config.Offline {
		r.Outage = ErrOffline
	}
	if r.Outage != nil {
		return r, nil
	}
	done := 0
	for _, batch := range l.client.Batches(ask) {
		progress.Reached(ctx, stage, done, len(ask))
		lookup, err := l.client.Lookup(ctx, batch)
		if err = asTimeout(err); arxiv.Unavailable(err) {
			r.Outage = err
			return r, nil
		}
		if err != nil {
			return r, err
		}
		if err := l.store.SaveLookup(context.WithoutCancel(ctx), lookup); err != nil {
			r.Notes = append(r.Notes, notSaved(err))
		}
		r.add(lookup)
		done += len(batch)
	}
	return r, nil
}

func (r *Resolution) add(lookup arxiv.Lookup) {
	r.Asked = true
	for id, p := range lookup.Found {
		r.Found[id] = Resolved{p, FromArxiv}
		if id.Version > 0 && id != p.ID {
			r.Notes = append(r.Notes, fmt.Sprintf("arXiv fails when asked for %s, so the record of %s stands in for it.", id, p.ID))
		}
	}
	slices.Sort(r.Notes)
	r.Notes = slices.Compact(r.Notes)
	for _, id := range lookup.Missing {
		r.markAbsent(id)
	}
}

// markAbsent lets a stored record stand: a paper from the daily feed is real
// before the API's index has it.
func (r *Resolution) markAbsent(id arxiv.ID) {
	if _, stored := r.Found[id]; !stored {
		r.Absent[id] = true
	}
}

// resolveStored also returns the ids that arXiv must be asked about.
func (l *Library) resolveStored(ctx context.Context, ids []arxiv.ID, current bool) (r Resolution, ask []arxiv.ID, err error) {
	r = Resolution{Found: map[arxiv.ID]Resolved{}, Absent: map[arxiv.ID]bool{}}
	var bases []string
	var numbered []arxiv.ID
	for _, id := range ids {
		bases = append(bases, id.Base)
		if id.Version > 0 {
			numbered = append(numbered, id)
		}
	}
	records, err := l.store.Records(ctx, bases)
	if err != nil {
		return r, nil, err
	}
	versions, err := l.store.Versions(ctx, numbered)
	if err != nil {
		return r, nil, err
	}
	absent, err := l.store.Absent(ctx, ids)
	if err != nil {
		return r, nil, err
	}
	seen := map[arxiv.ID]bool{}
	for _, id := range ids {
		if isRepeat(seen, id) {
			continue
		}
		record, stored := records[id.Base]
		stored = stored && (id.Version == 0 || id.Version == record.ID.Version)
		if stored {
			r.Found[id] = Resolved{record.Paper, FromLibrary}
		}
		version, hasVersion := versions[id]
		switch {
		case stored && (l.isFresh(record, current) || !id.IsArxiv()):
			r.Found[id] = Resolved{record.Paper, FromCache}
		case hasVersion && !stored:
			r.Found[id] = Resolved{version, FromCache}
		case absent[id.String()], !id.IsArxiv():
			r.markAbsent(id)
		default:
			ask = append(ask, id)
		}
	}
	return r, ask, nil
}

func (l *Library) isFresh(record store.Record, current bool) bool {
	if !l.store.Fresh(record) {
		return false
	}
	return !current || arxiv.NextAnnouncement(record.Fetched).After(l.now())
}
