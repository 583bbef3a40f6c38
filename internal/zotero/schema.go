package zotero

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// catalogName is the Library Catalog of the items that a push makes.
const catalogName = "papersift"

// kind pairs one of Zotero's item types with BibTeX's. Zotero refuses a field that a type lacks.
type kind struct {
	zotero, bibtex   string
	venue, publisher string // its names for those fields
	fields           string // the others that it has, beyond those of every type
}

var (
	otherKind = kind{"document", "misc", "", "publisher", ""}
	// The first with a name is the one that is used.
	kinds = []kind{
		{"journalArticle", "article", "publicationTitle", "", "volume issue pages series ISSN"},
		{"magazineArticle", "article", "publicationTitle", "", ""},
		{"newspaperArticle", "article", "publicationTitle", "", ""},
		{"conferencePaper", "inproceedings", "proceedingsTitle", "publisher", "volume pages series place ISBN"},
		{"conferencePaper", "conference", "proceedingsTitle", "publisher", "volume pages series place ISBN"},
		{"bookSection", "incollection", "bookTitle", "publisher", "volume pages series edition place ISBN"},
		{"bookSection", "inbook", "bookTitle", "publisher", "volume pages series edition place ISBN"},
		{"encyclopediaArticle", "incollection", "encyclopediaTitle", "publisher", ""},
		{"book", "book", "series", "publisher", "volume series edition place ISBN"},
		{"book", "proceedings", "series", "publisher", "volume series edition place ISBN"},
		{"thesis", "phdthesis", "", "university", "thesisType place"},
		{"thesis", "mastersthesis", "", "university", "thesisType place"},
		{"thesis", "thesis", "", "university", "thesisType place"},
		{"report", "techreport", "", "institution", "reportNumber reportType pages place"},
		{"report", "report", "", "institution", "reportNumber reportType pages place"},
		{"manuscript", "unpublished", "", "", "place"},
		{"webpage", "misc", "websiteTitle", "", ""},
	}
	// otherFields pairs the fields that paper.Details has no place for.
	otherFields = []struct{ zotero, bibtex string }{
		{"series", "series"}, {"edition", "edition"}, {"place", "address"}, {"ISBN", "isbn"}, {"ISSN", "issn"}, {"language", "language"},
		{"thesisType", "type"}, {"reportType", "type"}, {"shortTitle", "shorttitle"}, {"versionNumber", "version"},
	}
)

func kindOf(itemType string) kind {
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.zotero == itemType }); i >= 0 {
		return kinds[i]
	}
	return otherKind
}

func kindFor(d paper.Details) kind {
	i := slices.IndexFunc(kinds, func(k kind) bool { return k.bibtex == d.Type && k.bibtex != "misc" })
	switch isArticle := d.Type == "article"; {
	case d.Arxiv != "" && (i < 0 || isArticle && !paper.IsVenue(d.Venue)):
		return kind{zotero: "preprint", fields: "repository archiveID"}
	case i >= 0:
		return kinds[i]
	case d.URL != "" && d.DOI == "" && d.Publisher == "":
		return kindOf("webpage")
	}
	return otherKind
}

// objectOf is a paper as a new item, with none of the user's notes, tags and paths.
func objectOf(p paper.Paper) object {
	e := cmp.Or(p.Entry, &paper.Entry{})
	d := e.DetailsWith(p.Paper)
	if p.Entry == nil {
		d.Date = paper.SubmittedOn(p.Paper)
	}
	if p.ID.IsArxiv() { // also beside a venue
		d.URL = cmp.Or(d.URL, p.ID.Latest().AbsURL())
	}
	kind := kindFor(d)
	o := object{"itemType": kind.zotero, "creators": creatorsOf(d, kind)}
	set := func(name, value string) {
		if name != "" && value != "" {
			o[name] = value
		}
	}
	has := words.Set(kind.fields + " language")
	optional := map[string]string{
		"volume": d.Volume, "issue": d.Issue, "reportNumber": d.Issue, "pages": d.Pages, "repository": "arXiv", "archiveID": "arXiv:" + d.Arxiv,
	}
	for _, f := range otherFields {
		optional[f.zotero] = e.Text(f.bibtex)
	}
	if d.Type == "mastersthesis" {
		optional["thesisType"] = cmp.Or(optional["thesisType"], "Master's thesis")
	}
	for name := range has {
		set(name, optional[name])
	}
	if kind.zotero == "preprint" && d.DOI == "" {
		d.DOI = "10.48550/arXiv." + d.Arxiv
	}
	if kind.venue == "" && kind.zotero != "preprint" {
		d.Publisher = cmp.Or(d.Publisher, d.Venue)
	}
	set("title", cmp.Or(d.Title, p.Title))
	set("date", d.Date.String())
	set(kind.venue, d.Venue)
	set(kind.publisher, d.Publisher)
	set("DOI", d.DOI)
	set("url", d.URL)
	set("abstractNote", d.Abstract)
	set("citationKey", p.Key)
	set("libraryCatalog", catalogName)
	if d.Arxiv != "" {
		set("extra", strings.TrimSuffix("arXiv:"+d.Arxiv+" ["+p.PrimaryCategory+"]", " []"))
	}
	return o
}

func creatorsOf(d paper.Details, k kind) []creator {
	creators := []creator{}
	add := func(role string, people []names.Author) {
		for _, name := range people {
			if name.Given == "" || name.Family == "" {
				creators = append(creators, creator{Type: role, Name: name.String()})
			} else {
				creators = append(creators, creator{Type: role, Given: strings.TrimSuffix(name.Given+", "+name.Suffix, ", "), Family: name.Family})
			}
		}
	}
	add("author", d.Authors)
	if k.venue != "" && k.zotero != "webpage" || k == otherKind {
		add("editor", d.Editors)
	} else { // the type has no editors
		add("contributor", d.Editors)
	}
	return creators
}

// noteOf is a child note. Its text is escaped, since Zotero's notes are HTML.
func noteOf(parent, text string) object {
	paragraphs := strings.ReplaceAll(html.EscapeString(text), "\n\n", "</p><p>")
	return object{"itemType": "note", "parentItem": parent, "note": "<p>" + strings.ReplaceAll(paragraphs, "\n", "<br>") + "</p>"}
}
