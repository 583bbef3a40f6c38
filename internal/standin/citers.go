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

// Refer tells Semantic Scholar of works that the paper with this id cites, beside those that Cite implies.
// It raises no count.
func (s *Server) Refer(id string, works ...Citer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.references[id] = append(s.references[id], works...)
}

// Withhold has Semantic Scholar give null for a paper's references, as some publishers make it.
func (s *Server) Withhold(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.withheld[id] = true
}

// referencesOf inverts the citers, for the papers of a batch.
func (s *Server) referencesOf(names []string) map[string][]Citer {
	references := map[string][]Citer{}
	for _, name := range names {
		if r := s.scholarRecord(name); r != nil {
			references[r.ID.Base] = nil
		}
	}
	for cited, citers := range s.citers {
		for _, c := range citers {
			if works, asked := references[c.ID]; asked {
				references[c.ID] = append(works, Citer{ID: cited})
			}
		}
	}
	for id, works := range references {
		slices.SortFunc(works, func(a, b Citer) int { return cmp.Compare(a.ID, b.ID) })
		references[id] = append(works, s.references[id]...)
	}
	return references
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
