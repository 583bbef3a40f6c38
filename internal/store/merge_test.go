package store

import (
	"reflect"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
)

func TestMergeRules(t *testing.T) {
	t.Parallel()
	version := func(n int) arxiv.ID { return arxiv.ID{Base: "2401.00001", Version: n} }
	full := arxiv.Paper{
		ID: version(2), Title: "Kettles", Abstract: "They boil.", Authors: []string{"Mei Lin", "Ada Roy"},
		Categories: []string{"cs.LG", "cs.AI"}, PrimaryCategory: "cs.LG", Comment: "Withdrawn", JournalRef: "J. 1", DOIs: []string{"10.1000/1"},
		Published: time.Unix(1705e6, 0).UTC(), Updated: time.Unix(1706e6, 0).UTC(),
	}
	with := func(change func(*arxiv.Paper)) arxiv.Paper {
		p := full
		change(&p)
		return p
	}
	reinstated := with(func(p *arxiv.Paper) { p.ID, p.Title, p.Comment = version(3), "Teapots", "" })
	corrected := with(func(p *arxiv.Paper) { p.Title = "Teapots" })
	for name, c := range map[string]struct {
		incoming arxiv.Paper
		fromAPI  bool
		want     arxiv.Paper
	}{
		"a partial record blanks nothing":       {arxiv.Paper{ID: version(2), Categories: []string{"cs.LG"}}, true, full},
		"nor does one without a version":        {arxiv.Paper{ID: version(0), Title: "Teapots"}, false, full},
		"an earlier version does not lead":      {with(func(p *arxiv.Paper) { p.ID, p.Title = version(1), "Teapots" }), true, full},
		"an import does not displace the API":   {corrected, false, full},
		"the API corrects itself":               {corrected, true, corrected},
		"a later version drops the old comment": {reinstated, true, reinstated},
		"a later partial version is filled in": {arxiv.Paper{ID: version(3), Title: "Teapots"}, false,
			with(func(p *arxiv.Paper) { p.ID, p.Title, p.Updated = version(3), "Teapots", time.Time{} })},
	} {
		t.Run(name, func(t *testing.T) {
			s, ctx := openStore(t, ""), t.Context()
			fetched := func(p arxiv.Paper) error {
				return s.SaveLookup(ctx, arxiv.Lookup{Found: map[arxiv.ID]arxiv.Paper{version(0): p}})
			}
			noError(t, fetched(full))
			if c.fromAPI {
				noError(t, fetched(c.incoming))
			} else {
				noError(t, s.Add(ctx, []arxiv.Paper{c.incoming}))
			}
			records, err := s.Records(ctx, []string{full.ID.Base})
			if got := records[full.ID.Base].Paper; err != nil || !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, c.want)
			}
			for _, title := range []string{"Kettles", "Teapots"} {
				page, err := s.Search(ctx, arxiv.Request{Expr: arxiv.Phrase("ti", title), Limit: 1})
				if err != nil || (page.Total == 1) != (title == c.want.Title) {
					t.Errorf("the index has %d hits for %s, %v", page.Total, title, err)
				}
			}
			if old, err := s.Versions(ctx, []arxiv.ID{full.ID}); err != nil || c.want.ID.Version == 3 && !reflect.DeepEqual(old[full.ID], full) {
				t.Errorf("the displaced version is %+v, %v", old, err)
			}
		})
	}
}
