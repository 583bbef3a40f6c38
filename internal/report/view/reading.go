package view

import (
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
)

// Reading is a part of a paper's body.
type Reading struct {
	ID         string               `json:"id"`
	Source     string               `json:"source"`
	Outline    []OutlineEntry       `json:"outline"`
	Passages   []fulltext.Passage   `json:"passages"`
	References []fulltext.Reference `json:"references"`
	Segment    int                  `json:"segment"`
	Segments   int                  `json:"segments_total"`
	Noted
}

// OutlineEntry is a section, whose length takes in its subsections.
type OutlineEntry struct {
	Number string `json:"number"`
	Title  string `json:"title"`
	Level  int    `json:"level"`
	Chars  int    `json:"chars"`
}

// OfReading has the whole outline and all the references.
func OfReading(s fulltext.Selection) *Reading {
	v := &Reading{
		ID:         s.Paper.ID.String(),
		Source:     s.Source,
		Outline:    []OutlineEntry{},
		Passages:   paper.List(s.Selected),
		References: paper.List(s.References),
		Segment:    s.Segment,
		Segments:   s.Segments,
		Noted:      notesOf(s.Notes),
	}
	for _, section := range s.Sections {
		v.Outline = append(v.Outline, OutlineEntry{section.Number, section.Title, section.Level, s.Chars(section)})
	}
	return v
}
