package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

// date is that of the version that is cited.
func date(p paper.Paper) paper.PartialDate {
	switch {
	case p.Publication != nil:
		return paper.PartialDate{Year: p.Publication.Year}
	case p.Entry != nil && (!p.ID.IsArxiv() || p.EntryVenue != ""):
		return p.Entry.Details().Date
	}
	return paper.SubmittedOn(p.Paper)
}

func year(p paper.Paper) string {
	y, _, _ := strings.Cut(date(p).String(), "-")
	return y
}

// usableDOI leaves out what LaTeX would act on, since styles print a DOI unescaped.
var usableDOI = lazyregexp.New(`^10\.\d{4,9}/[\w.:;()<>\[\]/+-]+$`)

// doi prefers the publisher's DOI to arXiv's own, which a published version never takes.
func doi(p paper.Paper) string {
	if p.Publication != nil {
		return p.Publication.DOI
	}
	if p.Entry != nil && p.Entry.DOI() != "" {
		return p.Entry.DOI()
	}
	for _, d := range p.DOIs {
		if usableDOI.MatchString(d) {
			return d
		}
	}
	return p.ID.DOI()
}

// remark is what a reader of the bibliography should be told, in the record's TeX.
func remark(p paper.Paper, o Options) string {
	if p.Publication != nil {
		p.JournalRef = "" // it would name the venue twice
	}
	if o.Demo {
		return strings.TrimSpace(demoNotice + ". " + p.JournalRef)
	}
	return p.JournalRef
}

// PublicationOf is nil for a record that says too little to be cited, or is of no paper at a venue.
func PublicationOf(w paper.Work) *paper.Publication {
	if w.Kind == paper.Chapter && venue.In(w.Venue) != "" {
		w.Kind = paper.Conference
	}
	if w.Venue == "" || w.Year == 0 || w.Kind == paper.Book || w.Kind.EntryType() == "" {
		return nil
	}
	return &paper.Publication{
		Type:     w.Kind.EntryType(),
		Venue:    venue.ForBibliography(w.Venue),
		Year:     w.Year,
		DOI:      CitableDOI(w.DOI),
		URL:      w.URL,
		Source:   w.Source,
		Location: w.Location,
	}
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
	if p.Publication == nil && p.Entry != nil && p.EntryVenue != "" {
		return cmp.Or(p.Entry.Title(), p.Title)
	}
	if p.Publication == nil {
		return p.Title
	}
	return cmp.Or(p.Publication.Title, p.Title)
}

// place says where a paper appeared, in plain text.
func place(p paper.Paper) string {
	if p.Publication == nil {
		return cmp.Or(p.EntryVenue, tex.ToUnicode(p.JournalRef))
	}
	return fmt.Sprintf("%s, %d", p.Publication.Venue, p.Publication.Year)
}

// detailsOf describes a paper that is cited by arXiv's record, and not by an entry of the user's.
func detailsOf(p paper.Paper) paper.Details {
	d := paper.Entry{Type: "article", Key: p.Key}.DetailsWith(p.Paper)
	d.Title, d.Date, d.DOI, d.URL = tex.ToUnicode(title(p)), date(p), doi(p), p.ID.AbsURL()
	if at := p.Publication; at != nil {
		d.Type, d.Venue, d.Location = at.Type, at.Venue, at.Location
	} else {
		d.Publisher = "arXiv"
	}
	return d
}
