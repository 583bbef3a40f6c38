package report

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// entryFix is the correction of one BibTeX entry.
type entryFix struct {
	verify.Citation
	entry  *bibtex.Entry
	editor *bibtex.Editor

	moved     bool // to another venue
	published bool // it becomes the published version
	notes     []string
}

// locatingFields returns the fields that say which work is cited. A note does only if it is where the id or the DOI was read.
func (m *entryFix) locatingFields(cited *regexp.Regexp) (names []string) {
	for _, f := range m.entry.Fields {
		switch document.RoleOf(f.Name) {
		case document.Eprint, document.Locator, document.Venue:
			names = append(names, f.Name)
		case document.Remark, document.Other:
			if at := cited.FindStringIndex(f.Value); at != nil && f.Name != "file" && cite.IntroducesOwnID(f.Value[:at[0]]) {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

func (m *entryFix) replace(pattern, with string) {
	cited := regexp.MustCompile(`(?i)` + pattern)
	m.editor.Replace(cited, with, m.locatingFields(cited)...)
}

func (m *entryFix) apply(o PatchOptions) {
	fixes := m.Fixes
	if fixes.ID != "" {
		// An old id may be written with its class in one field, and without it in another.
		base := strings.Replace(regexp.QuoteMeta(cmp.Or(m.Reference.ID.Base, m.Reference.Written)), "/", `(?:\.[a-z-]+)?/`, 1)
		m.replace(base+`(?:v\d+)?\b`, fixes.ID)
	}
	if doi := export.CitableDOI(fixes.DOI); doi != "" {
		cited := strings.ReplaceAll(regexp.QuoteMeta(m.DOI), "_", `(?:\{\\_\}|\\?_)`)
		m.replace(cited, doi)
	}
	m.setTitle(fixes.Title)
	if fixes.Authors != nil && m.editor.Has("author") {
		authors := export.BibTeXAuthors(fixes.Authors)
		if fixes.EtAl {
			authors += " and others"
		}
		m.editor.Set("author", authors)
	}
	if fixes.Year != 0 {
		m.setYear(fixes.Year)
	}
	switch {
	case fixes.Venue != nil:
		m.correctVenue(export.PublicationOf(*fixes.Venue))
	case fixes.Published != nil && o.Published:
		m.publish(m.Publication())
	}
}

func (m *entryFix) setTitle(title string) {
	if title != "" && m.editor.Has("title") && m.entry.Field("subtitle").Name == "" {
		m.editor.Set("title", export.BibTeXTitle(title))
	}
}

// setYear drops the rest of a date, which belonged to the old year.
func (m *entryFix) setYear(year int) {
	for _, name := range []string{"year", "date"} {
		if m.editor.Has(name) {
			m.editor.Set(name, strconv.Itoa(year))
		}
	}
}

var (
	venueFields = []string{"journal", "journaltitle", "booktitle"}
	// placeFields say where at a venue a work is, and publisherFields who is behind the venue.
	placeFields     = words.Set("journal journaltitle booktitle shortjournal volume number issue pages numpages eid month day issn pubstate")
	publisherFields = words.Set("publisher editor organization institution address location series isbn howpublished eventtitle venue type")
	// paperTypes leaves out theses, books and software, which may share a title with a paper.
	paperTypes = words.Set("article inproceedings conference incollection misc online electronic unpublished preprint techreport report")

	ofPreprint = lazyregexp.New(`(?i)arxiv|\bcorr\b|preprint`)
	// onlyPreprint is a note that says nothing else.
	onlyPreprint = lazyregexp.New(`(?i)^(?:\W|arxiv|preprint|under review|submitted|\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}|\[[\w., -]+\])+$`)
)

// canMove reports whether the entry's venue can be changed, and adds a note with the reason if not.
func (m *entryFix) canMove(to *paper.Publication) bool {
	venue := m.entry.Field(venueFields...)
	var reason string
	switch {
	case to == nil:
		reason = "the catalog's record is too slight to cite"
	case m.editor.Has("crossref", "xdata"):
		reason = "it inherits fields from another entry"
	case !paperTypes[m.entry.Type]:
		reason = "it is a @" + m.entry.Type
	case venue.Name != "" && m.editor.Written(venue) == venue.Value:
		reason = "its venue is a @string that this file does not define"
	default:
		return true
	}
	m.notes = append(m.notes, m.Where()+" has appeared elsewhere, but "+reason+"; change it by hand.")
	return false
}

func (m *entryFix) correctVenue(to *paper.Publication) {
	if !m.canMove(to) {
		return
	}
	isStale := func(f bibtex.Field) bool { return placeFields[f.Name] || publisherFields[f.Name] }
	m.moveTo(*to, isStale)
	losesID := slices.ContainsFunc(m.entry.Fields, func(f bibtex.Field) bool { return isStale(f) && ofPreprint.MatchString(f.Value) })
	if m.ID != "" && losesID {
		m.keepEprint(cmp.Or(m.Fixes.ID, m.ID))
	}
}

func (m *entryFix) publish(to *paper.Publication) {
	if !m.canMove(to) {
		return
	}
	m.moveTo(*to, func(f bibtex.Field) bool {
		if f.Name == "note" {
			return onlyPreprint.MatchString(f.Value)
		}
		return placeFields[f.Name] || (publisherFields[f.Name] || f.Name == "doi") && ofPreprint.MatchString(f.Value)
	})
	m.setTitle(to.Title)
	if to.DOI != "" && m.DOI == "" {
		m.editor.Set("doi", to.DOI)
	}
	switch {
	case m.ID != "":
		m.keepEprint(cmp.Or(m.Fixes.ID, m.ID))
	case m.Record != nil:
		m.keepEprint(m.Record.ID.Base)
	}
	m.published = true
	m.notes = append(m.notes, m.PublicationCaveats(m.Where())...)
}

func (m *entryFix) isBibLaTeX() bool { return m.editor.Has("date", "journaltitle") }

func (m *entryFix) moveTo(to paper.Publication, isStale func(bibtex.Field) bool) {
	m.moved = true
	m.editor.SetType(to.Type)
	m.editor.Remove(isStale)
	field := paper.VenueField(to.Type)
	if field == "journal" && m.isBibLaTeX() && !m.editor.Has("journal") {
		field = "journaltitle"
	}
	m.editor.SetInPlaceOf(field, tex.Escape(to.Venue), venueFields...)
	m.setYear(to.Year)
	for _, field := range to.Location.Fields() {
		m.editor.Set(field.Name, field.Value)
	}
	if !m.editor.Has("year", "date") {
		m.editor.Set("year", strconv.Itoa(to.Year))
	}
}

// keepEprint leaves alone an eprint that is there, which may be another archive's.
func (m *entryFix) keepEprint(id string) {
	eprint := m.entry.Field("eprint").Value
	if eprint == "" {
		eprint = id
		m.editor.Set("eprint", id)
	}
	switch {
	case m.editor.Has("archiveprefix", "eprinttype"), strings.TrimSpace(eprint) != id:
	case m.isBibLaTeX():
		m.editor.Set("eprinttype", "arxiv")
	default:
		m.editor.Set("archivePrefix", "arXiv")
	}
}

// problemWith reads the entry as the edits would leave it, so that no patch
// makes one cite two papers, lose its id, or keep a DOI that was to go.
func (m *entryFix) problemWith(text string, edits []udiff.Edit) string {
	if len(edits) == 0 {
		return ""
	}
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Start -= m.entry.Start
		edits[i].End -= m.entry.Start
	}
	after, err := udiff.Apply(text[m.entry.Start:m.entry.End], edits)
	read := cite.Read("entry.bib", after)
	cited := slices.Concat(read.References, read.WithoutID)
	isWhole := err == nil && len(cited) == 1 && cited[0].Entry != nil
	switch doi := export.CitableDOI(m.Fixes.DOI); {
	case m.Fixes.ID != "" && (!isWhole || cited[0].ID.Base != m.Fixes.ID):
		return "should cite " + m.Fixes.ID + ", but writes its id in a way that a patch cannot follow"
	case !isWhole:
		return "has corrections, but is written in a way that a patch cannot follow"
	case m.moved && m.ID != "" && cited[0].ID.Base != m.Reference.ID.Base:
		return "has appeared elsewhere, but a patch would lose its arXiv id"
	case doi != "" && strings.EqualFold(cited[0].DOI, m.DOI):
		return "should have the DOI " + doi + ", but writes its own in a way that a patch cannot follow"
	}
	return ""
}
