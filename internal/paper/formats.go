package paper

import "strings"

// Kinds names each type of work in every format. The first row that has a name is the one to convert it by.
var Kinds = []struct{ BibTeX, RIS, CSL, Zotero string }{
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
	for _, k := range Kinds {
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

// TypesFor gives the types of RIS and CSL for one of BibTeX.
func TypesFor(bibtex string) (ris, csl string) {
	for _, k := range Kinds {
		if k.BibTeX == bibtex {
			return k.RIS, k.CSL
		}
	}
	return Kinds[0].RIS, Kinds[0].CSL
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
