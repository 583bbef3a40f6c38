package triage

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Cited is the records of the papers that some references name, as far as they have been looked up.
type Cited struct {
	Records map[fulltext.Reference]paper.Paper
	Absent  []string // the ids that arXiv says it lacks
	Err     error    // why some records are missing
	// Unsearched says that the references with no id have not all been sought by their titles.
	Unsearched bool
}

// CitedID returns the id that a reference prints, without a version, or "".
func CitedID(r fulltext.Reference) string {
	id, _ := arxiv.ParseID(r.ID)
	return id.Base
}

// LookUpCited starts a task that shows the records of the references that print an id.
// With byTitle it goes on to seek the others together, and shows them all again.
func LookUpCited(env *kit.Env, slot **kit.Task, references []fulltext.Reference, byTitle bool, show func(Cited)) {
	ids := map[fulltext.Reference]string{}
	for _, r := range references {
		if id := CitedID(r); id != "" {
			ids[r] = id
		}
	}
	byTitle = byTitle && slices.ContainsFunc(references, func(r fulltext.Reference) bool { return ids[r] == "" })
	kit.Start(env, slot, "looking up the references", func(ctx context.Context) (Cited, error) {
		return recordsOf(ctx, env.Service, ids), nil
	}, func(printed Cited, _ error) {
		printed.Unsearched = byTitle
		show(printed)
		if !byTitle || printed.Err != nil && !env.Service.Config.Offline {
			return
		}
		kit.Start(env, slot, "seeking the other references", func(ctx context.Context) (Cited, error) {
			sought, err := env.Service.Verifier.FindCited(ctx, references)
			all := recordsOf(ctx, env.Service, sought)
			maps.Copy(all.Records, printed.Records)
			all.Absent, all.Err = printed.Absent, cmp.Or(printed.Err, err, all.Err)
			all.Unsearched = err != nil || env.Service.Config.Offline
			return all, nil
		}, func(all Cited, _ error) { show(all) })
	})
}

func recordsOf(ctx context.Context, service *core.Service, ids map[fulltext.Reference]string) Cited {
	c := Cited{Records: map[fulltext.Reference]paper.Paper{}}
	if len(ids) == 0 {
		return c
	}
	wanted := slices.Sorted(maps.Values(ids))
	found, err := service.Library.Get(ctx, library.GetArgs{IDs: wanted})
	if arxiv.HasCode(err, arxiv.CodeNotFound) {
		found.Missing, err = wanted, nil
	}
	c.Absent, c.Err = found.Missing, err
	for r, id := range ids {
		if i := slices.IndexFunc(found.Papers, func(p paper.Paper) bool { return p.ID.Base == id }); i >= 0 {
			c.Records[r] = found.Papers[i]
		}
	}
	return c
}

// IsUnchecked reports a reference that has no record here, and may yet be on arXiv.
func (c Cited) IsUnchecked(r fulltext.Reference) bool {
	if _, has := c.Records[r]; has {
		return false
	}
	if CitedID(r) == "" {
		return c.Unsearched
	}
	return !slices.Contains(c.Absent, CitedID(r))
}

// WhyNoRecord says why a reference has no record.
func (c Cited) WhyNoRecord(r fulltext.Reference) string {
	switch id := CitedID(r); {
	case id == "":
		return "no arXiv id"
	case c.IsUnchecked(r):
		return id + " could not be looked up"
	default:
		return "arXiv has no paper " + id
	}
}
