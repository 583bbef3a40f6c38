package standin

import (
	"cmp"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// record is one version of a paper.
type record struct {
	arxiv.Paper
	number      int // position in store.records, and in the index
	current     bool
	submitted   time.Time
	announced   time.Time // a date, as midnight UTC
	crossListed []string  // the categories gained by a late cross-list
}

type store struct {
	records  []*record            // only grows, so that the index can catch up
	versions map[string][]*record // by base id, oldest first
}

func (s *store) put(p arxiv.Paper, announced time.Time) {
	p.ID.Version = max(p.ID.Version, 1)
	p.Authors = slices.Clone(p.Authors)
	p.DOIs = slices.Clone(p.DOIs)
	p.Categories = slices.Clone(p.Categories)
	if p.PrimaryCategory == "" && len(p.Categories) > 0 {
		p.PrimaryCategory = p.Categories[0]
	} else if p.PrimaryCategory != "" && !slices.Contains(p.Categories, p.PrimaryCategory) {
		p.Categories = slices.Insert(p.Categories, 0, p.PrimaryCategory)
	}
	r := &record{Paper: p, number: len(s.records), submitted: p.Submitted(), announced: announced}
	s.records = append(s.records, r)

	versions := s.versions[p.ID.Base]
	for _, v := range versions {
		v.current = false
	}
	at, held := slices.BinarySearchFunc(versions, p.ID.Version, func(v *record, version int) int {
		return cmp.Compare(v.ID.Version, version)
	})
	if held {
		r.crossListed = slices.DeleteFunc(slices.Clone(p.Categories), func(c string) bool {
			return slices.Contains(versions[at].Categories, c)
		})
		versions[at] = r
	} else {
		versions = slices.Insert(versions, at, r)
	}
	versions[len(versions)-1].current = true
	s.versions[p.ID.Base] = versions
}

// lookup finds the version that text names, or the current one for a bare id.
// Any spelling but the canonical one finds nothing.
func (s *store) lookup(text string) *record {
	id, err := arxiv.ParseID(text)
	if err != nil || id.String() != text {
		return nil
	}
	for _, r := range s.versions[id.Base] {
		if r.ID.Version == id.Version || id.Version == 0 && r.current {
			return r
		}
	}
	return nil
}

// revised is when this version of p was submitted, as nearly as is known.
func revised(p arxiv.Paper) time.Time {
	if p.Updated.IsZero() {
		return p.Submitted()
	}
	return p.Updated
}

// dateOf gives the calendar date of t in its own zone, as midnight UTC.
func dateOf(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
