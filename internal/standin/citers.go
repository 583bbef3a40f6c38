package standin

import (
	"cmp"
	"hash/crc32"
	"slices"
)

// Citer is a paper that cites another: one of the server's arXiv papers by its id, or else any other.
type Citer struct {
	ID string
	Published
}

// Cite tells Semantic Scholar of papers that cite the one with this id.
func (s *Server) Cite(id string, citers ...Citer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.citers[id] = append(s.citers[id], citers...)
}

// InventCitations has each paper cited by some of the next in its category, and by a
// few published ones. The numbers are the same in each run, and mean nothing.
func (s *Server) InventCitations() {
	s.mu.Lock()
	defer s.mu.Unlock()
	byCategory := map[string][]*record{}
	for _, versions := range s.store.versions {
		r := versions[len(versions)-1]
		byCategory[r.PrimaryCategory] = append(byCategory[r.PrimaryCategory], r)
	}
	for _, papers := range byCategory {
		slices.SortFunc(papers, func(a, b *record) int {
			return cmp.Or(a.submitted.Compare(b.submitted), cmp.Compare(a.ID.Base, b.ID.Base))
		})
		for i, p := range papers {
			s.inventCiters(p, papers[i+1:])
		}
	}
}

func (s *Server) inventCiters(p *record, later []*record) {
	const most, elsewhereTried = 40, 3
	seed := int(crc32.ChecksumIEEE([]byte(p.ID.Base)) >> 1)
	count := min(most/(1+seed%12), len(later))
	for _, r := range later[:count] {
		s.citers[p.ID.Base] = append(s.citers[p.ID.Base], Citer{ID: r.ID.Base})
	}
	for i := range min(elsewhereTried, count, len(s.published)) {
		other := s.published[(seed+i)%len(s.published)]
		if other.Year >= p.submitted.Year() && other.Title != p.Title {
			s.citers[p.ID.Base] = append(s.citers[p.ID.Base], Citer{Published: other})
		}
	}
}
