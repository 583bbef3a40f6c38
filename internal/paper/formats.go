package paper

import (
	"slices"
	"strings"
)

// TypeNames names a type of work in every format.
type TypeNames struct{ BibTeX, RIS, CSL, Zotero string }

// types is searched in order, so the first row that has a name is the one to convert it by.
var types = []TypeNames{
	{"misc", "GEN", "document", "document"},
	{"article", "JOUR", "article-journal", "journalArticle"},
	{"inproceedings", "CPAPER", "paper-conference", "conferencePaper"},
	{"incollection", "CHAP", "chapter", "bookSection"},
	{"book", "BOOK", "book", "book"},
	{"phdthesis", "THES", "thesis", "thesis"},
	{"techreport", "RPRT", "report", "report"},
	{"unpublished", "UNPB", "manuscript", "manuscript"},
	{"online", "ELEC", "webpage", "webpage"},
	{"software", "COMP", "software", "computerProgram"},
	{"dataset", "DATA", "dataset", "dataset"},
	{"patent", "PAT", "patent", "patent"},
	{"article", "MGZN", "article-magazine", "magazineArticle"},
	{"article", "NEWS", "article-newspaper", "newspaperArticle"},
	{"article", "EJOUR", "article-journal", "journalArticle"},
	{"inproceedings", "CONF", "paper-conference", "conferencePaper"},
	{"incollection", "ENCYC", "entry-encyclopedia", "encyclopediaArticle"},
	{"book", "EDBOOK", "book", "book"},
	{"online", "BLOG", "post-weblog", "blogPost"},
	{"conference", "CPAPER", "paper-conference", "conferencePaper"},
	{"inbook", "CHAP", "chapter", "bookSection"},
	{"proceedings", "BOOK", "book", "book"},
	{"collection", "BOOK", "book", "book"},
	{"mastersthesis", "THES", "thesis", "thesis"},
	{"thesis", "THES", "thesis", "thesis"},
	{"report", "RPRT", "report", "report"},
	{"manual", "RPRT", "report", "report"},
}

// TypeOf gives BibTeX's type for one of RIS, CSL or Zotero. Those that only biblatex knows become misc.
func TypeOf(name string) string {
	for _, k := range types {
		if name != k.RIS && name != k.CSL && !strings.EqualFold(name, k.Zotero) {
			continue
		}
		switch k.BibTeX {
		case "online", "software", "dataset", "patent":
			return "misc"
		}
		return k.BibTeX
	}
	return "misc"
}

// TypesFor returns the names for one of BibTeX's types, or those for misc if it is unknown.
func TypesFor(bibtex string) TypeNames {
	return types[max(slices.IndexFunc(types, func(t TypeNames) bool { return t.BibTeX == bibtex }), 0)]
}

// MoreFields names in every format the fields that Details has no place for. Column is in Zotero's CSV.
var MoreFields = []struct{ BibTeX, RIS, CSL, Column string }{
	{"series", "T3", "collection-title", "Series"},
	{"edition", "ET", "edition", "Edition"},
	{"address", "CY", "publisher-place", "Place"},
	{"isbn", "SN", "ISBN", "ISBN"},
	{"issn", "SN", "ISSN", "ISSN"},
	{"language", "LA", "language", "Language"},
	{"shorttitle", "ST", "title-short", "Short Title"},
	{"type", "M3", "genre", "Type"},
	{"version", "", "version", "Version"},
	{"pmid", "", "PMID", "PMID"},
}
