package store

import (
	"database/sql"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// recordJSON is an arxiv.Paper as the tables versions and trail_papers keep it.
// The tags pin the stored form, whatever becomes of that type.
type recordJSON struct {
	ID struct {
		Base    string `json:"Base"`
		Version int    `json:"Version"`
	} `json:"ID"`
	Title           string    `json:"Title"`
	Authors         []string  `json:"Authors"`
	Abstract        string    `json:"Abstract"`
	Categories      []string  `json:"Categories"`
	PrimaryCategory string    `json:"PrimaryCategory"`
	Published       time.Time `json:"Published"`
	Updated         time.Time `json:"Updated"`
	Comment         string    `json:"Comment"`
	JournalRef      string    `json:"JournalRef"`
	DOIs            []string  `json:"DOIs"`
}

func encodeRecord(p arxiv.Paper) string {
	r := recordJSON{
		Title:           p.Title,
		Authors:         p.Authors,
		Abstract:        p.Abstract,
		Categories:      p.Categories,
		PrimaryCategory: p.PrimaryCategory,
		Published:       p.Published,
		Updated:         p.Updated,
		Comment:         p.Comment,
		JournalRef:      p.JournalRef,
		DOIs:            p.DOIs,
	}
	r.ID.Base, r.ID.Version = p.ID.Base, p.ID.Version
	return asJSON(r)
}

func scanEncodedRecord(rows *sql.Rows) (arxiv.Paper, error) {
	r, err := scanJSON[recordJSON](rows)
	return arxiv.Paper{
		ID:              arxiv.ID{Base: r.ID.Base, Version: r.ID.Version},
		Title:           r.Title,
		Authors:         r.Authors,
		Abstract:        r.Abstract,
		Categories:      r.Categories,
		PrimaryCategory: r.PrimaryCategory,
		Published:       r.Published,
		Updated:         r.Updated,
		Comment:         r.Comment,
		JournalRef:      r.JournalRef,
		DOIs:            r.DOIs,
	}, err
}
