package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

// PublicationOf is nil for a record that says too little to be cited, or is of no paper at a venue.
func PublicationOf(w paper.Work) *paper.Publication {
	p := &paper.Publication{
		Venue:  venue.ForBibliography(w.Venue),
		Year:   w.Year,
		DOI:    CitableDOI(w.DOI),
		URL:    w.URL,
		Source: w.Source,

		Location: w.Location,
	}
	switch {
	case p.Venue == "", p.Year == 0:
		return nil
	case w.Kind == paper.Journal:
		p.Type = paper.InJournal
	case w.Kind == paper.Conference, w.Kind == paper.Chapter && venue.In(w.Venue) != "":
		p.Type = paper.InProceedings
	case w.Kind == paper.Chapter:
		p.Type = paper.InBook
	default:
		return nil
	}
	return p
}

var pageDash = lazyregexp.New(`\s*[-–]+\s*`)

// LocationFields gives BibTeX's names and values for the parts that are known.
func LocationFields(l paper.Location) [][2]string {
	fields := [][2]string{
		{"volume", tex.Escape(l.Volume)},
		{"number", tex.Escape(l.Issue)},
		{"pages", pageDash.ReplaceAllString(tex.Escape(l.Pages), "--")},
	}
	return slices.DeleteFunc(fields, func(f [2]string) bool { return f[1] == "" })
}

// CitableDOI is a catalog's DOI in lower case, since dblp's are in capitals; "" if LaTeX would act on it.
func CitableDOI(doi string) string {
	if !usableDOI.MatchString(doi) {
		return ""
	}
	return strings.ToLower(doi)
}

// title is that of the version that is cited, in TeX.
func title(p paper.Paper) string {
	if p.Publication == nil {
		return p.Title
	}
	return cmp.Or(p.Publication.Title, p.Title)
}

// place says where a paper appeared, in plain text.
func place(p paper.Paper) string {
	if p.Publication == nil {
		return tex.ToUnicode(p.JournalRef)
	}
	return fmt.Sprintf("%s, %d", p.Publication.Venue, p.Publication.Year)
}
