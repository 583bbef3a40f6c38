package export

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
)

func publishedAs(kind paper.WorkKind, venue, doi string) paper.Paper {
	p := full()
	p.Publication = PublicationOf(paper.Work{Kind: kind, Venue: venue, Year: 2031, DOI: doi})
	return p
}

func TestEveryFormatCitesThePublishedVersion(t *testing.T) {
	p := publishedAs(paper.Conference, "ICLR (Poster)", "10.99999/ICLR.7")
	p.Publication.Title = "A Newer Title"
	const venue = "International Conference on Learning Representations (ICLR)"
	for format, own := range map[Format][]string{
		BibTeX:   {"@inproceedings{", "booktitle = {" + venue, "year = {2031}", "doi = {10.99999/iclr.7}", "eprint = {" + p.ID.Base},
		RIS:      {"TY  - CPAPER", "T2  - " + venue, "PY  - 2031", "DO  - 10.99999/iclr.7"},
		CSLJSON:  {`"paper-conference"`, `"container-title": "` + venue, "2031", `"DOI": "10.99999/iclr.7"`},
		CSV:      {",2031,", "10.99999/iclr.7", venue},
		Markdown: {venue + ", 2031"},
		JSON:     {`"publication": {`, `"venue": "` + venue, `"year": 2031`},
	} {
		text := string(Render(format, []paper.Paper{p}, Options{}))
		for _, want := range append(own, "A Newer Title", p.ID.Base) {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %s:\n%s", format, want, text)
			}
		}
		for _, unwanted := range []string{"howpublished", "month =", "PB  - ", `"publisher"`} {
			if strings.Contains(text, unwanted) {
				t.Errorf("%s has %s:\n%s", format, unwanted, text)
			}
		}
	}
}

func TestOnlyAPaperAtAVenueIsAPublication(t *testing.T) {
	for _, w := range []paper.Work{
		{Kind: paper.Book, Venue: "A Series", Year: 2020},
		{Kind: paper.Posted, Venue: "A Server", Year: 2020},
		{Kind: paper.Journal, Year: 2020},
		{Kind: paper.Journal, Venue: "Nature"},
	} {
		if p := PublicationOf(w); p != nil {
			t.Errorf("%+v became %+v", w, p)
		}
	}
}

func TestACatalogsTextCompiles(t *testing.T) {
	t.Parallel()
	bbl := compile(t, []paper.Paper{
		publishedAs(paper.Journal, `Q&A } 100% \input{absent} 茶`, `10.1234/}\input{absent}`),
		publishedAs(paper.Conference, "S&P", "10.1234/a_b"),
	}, Options{})
	if !strings.Contains(bbl, `In {\em S\&P}`) || strings.Contains(bbl, `\input`) {
		t.Error(bbl)
	}
}
