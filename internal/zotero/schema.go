package zotero

import (
	"cmp"
	"html"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// catalogName is the Library Catalog of the items that a push makes.
const catalogName = "papersift"

// schema is the fields of one of Zotero's item types. Zotero refuses a field that a type lacks.
type schema struct {
	venue, publisher string // its names for those fields
	fields           string // the others that it has, beyond those of every type
}

// schemas has the item types that a push makes.
var schemas = map[string]schema{
	"journalArticle":  {"publicationTitle", "", "volume issue pages series ISSN"},
	"conferencePaper": {"proceedingsTitle", "publisher", "volume pages series place ISBN"},
	"bookSection":     {"bookTitle", "publisher", "volume pages series edition place ISBN"},
	"book":            {"series", "publisher", "volume series edition place ISBN"},
	"thesis":          {"", "university", "thesisType place"},
	"report":          {"", "institution", "reportNumber reportType pages place"},
	"manuscript":      {"", "", "place"},
	"preprint":        {"", "", "repository archiveID"},
	"webpage":         {"websiteTitle", "", ""},
	"document":        {"", "publisher", ""},
}

// otherFields pairs the fields that paper.Details has no place for.
var otherFields = []struct{ zotero, bibtex string }{
	{"series", "series"}, {"edition", "edition"}, {"place", "address"}, {"ISBN", "isbn"}, {"ISSN", "issn"}, {"language", "language"},
	{"thesisType", "type"}, {"reportType", "type"}, {"shortTitle", "shorttitle"}, {"versionNumber", "version"},
}

func itemTypeFor(d paper.Details) string {
	itemType := paper.TypesFor(d.Type).Zotero
	switch isMisc := paper.TypeOf(itemType) == "misc"; {
	case d.Arxiv != "" && (isMisc || d.Type == "article" && !paper.IsVenue(d.Venue)):
		return "preprint"
	case !isMisc:
		return itemType
	case d.URL != "" && d.DOI == "" && d.Publisher == "":
		return "webpage"
	}
	return "document"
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
	itemType := itemTypeFor(d)
	kind := schemas[itemType]
	o := object{"itemType": itemType, "creators": creatorsOf(d, itemType)}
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
	if itemType == "preprint" && d.DOI == "" {
		d.DOI = "10.48550/arXiv." + d.Arxiv
	}
	if kind.venue == "" && itemType != "preprint" {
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

func creatorsOf(d paper.Details, itemType string) []creator {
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
	if schemas[itemType].venue != "" && itemType != "webpage" || itemType == "document" {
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
