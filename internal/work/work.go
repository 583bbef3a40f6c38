// Package work describes a publication in terms that any catalog can give.
package work

import (
	"cmp"

	"github.com/papersift/papersift/arxiv"
)

// Work is one record of a publication. Its text may hold TeX.
type Work struct {
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	Venue   string   `json:"venue"`
	Year    int      `json:"year"`
	DOI     string   `json:"doi"`
	URL     string   `json:"url"`
	Source  string   `json:"source"` // the catalog

	Abstract string `json:"-"`
	// Arxiv has what only arXiv's records do: versions, comments and withdrawals.
	Arxiv *arxiv.Paper `json:"-"`
}

// OfArxiv has the year of the first version.
func OfArxiv(p *arxiv.Paper) Work {
	return Work{
		Title:    p.Title,
		Authors:  p.Authors,
		Venue:    p.JournalRef,
		Year:     min(p.Submitted().Year(), p.ID.Month().Year()),
		DOI:      cmp.Or(p.DOIs...),
		Source:   "arxiv",
		Abstract: p.Abstract,
		Arxiv:    p,
	}
}
