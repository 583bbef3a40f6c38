package view

import (
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
)

// Citing is the papers that cite one.
type Citing struct {
	Total     int     `json:"total"`
	Returned  int     `json:"returned"`
	Papers    []Citer `json:"papers"`
	Source    string  `json:"source"`
	SourceURL string  `json:"source_url"`
	Noted
}

// Citer is one of them.
type Citer struct {
	catalog.Citer
	Mark paper.Mark `json:"mark"`
}

// OfCiting takes the user's marks by id.
func OfCiting(c catalog.Citing, marks map[string]paper.Mark) *Citing {
	v := &Citing{
		Total:     c.Total,
		Returned:  len(c.Papers),
		Papers:    []Citer{},
		Source:    catalog.Scholar,
		SourceURL: catalog.ScholarSite,
		Noted:     notesOf(c.Notes),
	}
	for _, p := range c.Papers {
		v.Papers = append(v.Papers, Citer{p, marks[p.ID]})
	}
	return v
}
