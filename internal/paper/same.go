package paper

import (
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// TitleKey is the same for two spellings of a title, which may hold TeX.
func TitleKey(title string) string { return strings.Join(words.Split(tex.Plain(title)), "") }

// Clues lists what another record of the work is likely to share with this one, as keys for an index. The store keeps them.
func Clues(p arxiv.Paper) []string {
	clues := []string{"title:" + TitleKey(p.Title)}
	if p.ID.Base != "" {
		clues = append(clues, "arxiv:"+p.ID.Base)
	}
	for _, doi := range p.DOIs {
		clues = append(clues, DOIID(doi).Base)
	}
	return clues
}

// Clues returns those of the entry's record, and its PDF's digest and its key.
func (e Entry) Clues() []string {
	record := e.Record(arxiv.ID{})
	record.ID = e.ArxivID()
	clues := Clues(record)
	if e.Digest != "" {
		clues = append(clues, "pdf:"+e.Digest)
	}
	if e.Key != "" {
		clues = append(clues, "ref:"+strings.ToLower(e.Key))
	}
	return clues
}

// sameTitle also tells "UNet++" from "UNet", and "C#" from "C".
func sameTitle(a, b string) bool {
	return TitleKey(a) == TitleKey(b) && strings.Count(a, "+") == strings.Count(b, "+") && strings.Count(a, "#") == strings.Count(b, "#")
}

// shareFirstAuthor reports whether either's first author is among the other's authors. A namesake is not.
func shareFirstAuthor(a, b arxiv.Paper) bool {
	isAmong := func(name string, authors []string) bool {
		return len(names.Compare(names.ListOf(name), authors[:min(len(authors), 30)]).Same) > 0
	}
	return len(a.Authors) > 0 && len(b.Authors) > 0 &&
		(TitleKey(a.Authors[0]) == TitleKey(b.Authors[0]) || isAmong(a.Authors[0], b.Authors) || isAmong(b.Authors[0], a.Authors))
}

// closeInTime reports whether a preprint and its published version could have these dates.
func closeInTime(a, b time.Time) bool {
	const mostYearsApart = 6
	apart := a.Year() - b.Year()
	return a.IsZero() || b.IsZero() || max(apart, -apart) <= mostYearsApart
}

func agree(x, y string) bool  { return x != "" && strings.EqualFold(x, y) }
func differ(x, y string) bool { return x != "" && y != "" && !strings.EqualFold(x, y) }

// overlap is the share of the shorter title's words that the other has.
func overlap(a, b string) float64 {
	x, y := words.Stems(tex.Plain(a)), words.Stems(tex.Plain(b))
	return float64(words.Shared(x, y)) / float64(max(min(len(x), len(y)), 1))
}

// fits reports whether a record may be the work of an entry that has its id or DOI. Titles change between versions, and ids are mistyped.
func (e Entry) fits(own, record arxiv.Paper) bool {
	if e.Digest != "" || e.Title() == "" || TitleKey(own.Title) == TitleKey(record.Title) {
		return true
	}
	shared := overlap(own.Title, record.Title)
	return shared >= 0.8 || shared >= 0.4 && shareFirstAuthor(own, record)
}

// HasIDOf reports whether the entry gives an arXiv record's id, or one of its DOIs.
func (e Entry) HasIDOf(record arxiv.Paper) bool {
	return e.ArxivID().Base == record.ID.Base || slices.ContainsFunc(record.DOIs, func(doi string) bool { return strings.EqualFold(doi, e.DOI()) })
}

// Describes reports whether the entry is for the work of an arXiv record: as a preprint, or as it was published.
func (e Entry) Describes(record arxiv.Paper) bool {
	own := e.Record(arxiv.ID{})
	if e.HasIDOf(record) {
		return e.fits(own, record)
	}
	return e.ArxivID().Base == "" && !e.standsAlone() &&
		sameTitle(own.Title, record.Title) && shareFirstAuthor(own, record) && closeInTime(own.Published, record.Submitted())
}

// standsAlone reports a kind of work that often has the title of a paper by the same author, and is not that paper.
func (e Entry) standsAlone() bool {
	return strings.HasSuffix(e.Type, "thesis") || e.Type == "book" || e.Type == "software" || e.Type == "dataset"
}

func (e Entry) isPreprint() bool {
	return e.Venue() == "" && (e.container() != "" || e.Type == "unpublished" || e.ArxivID().Base != "" || e.Type == "misc" && e.DOI() != "")
}

// SameWork reports whether two entries are for one work. Editions, and papers that only share a title, are not.
func (e Entry) SameWork(other Entry) bool {
	if e.Digest != "" && e.Digest == other.Digest || e.Says(other) && (len(e.Fields) > 0 || e.Key == other.Key) {
		return true
	}
	x, y := e.Details(), other.Details()
	a, b := e.record(arxiv.ID{}, x), other.record(arxiv.ID{}, y)
	switch {
	case agree(x.DOI, y.DOI), agree(x.Arxiv, y.Arxiv):
		// Chapters may all carry their book's DOI.
		return y.Title == "" || e.fits(a, b) && (TitleKey(a.Title) == TitleKey(b.Title) || !differ(x.Pages, y.Pages))
	case x.Title == "", !sameTitle(a.Title, b.Title), differ(x.Arxiv, y.Arxiv), e.standsAlone() != other.standsAlone():
		return false
	case len(a.Authors) == 0 || len(b.Authors) == 0:
		const distinctiveWords = 4
		return e.Digest+other.Digest != "" && len(words.Split(x.Title)) >= distinctiveWords || agree(x.URL, y.URL) || agree(e.Key, other.Key) && x.Date.Year == y.Date.Year && !differ(x.URL, y.URL)
	case !shareFirstAuthor(a, b):
		return false
	case e.isPreprint() != other.isPreprint():
		return closeInTime(a.Published, b.Published)
	}
	return !differ(x.DOI, y.DOI) && !differ(x.Volume, y.Volume) && !differ(x.Pages, y.Pages) && !differ(e.Text("edition"), other.Text("edition")) &&
		(x.Date.Year == y.Date.Year || x.Date.Year == 0 || y.Date.Year == 0)
}

// Revises reports whether the entry is an earlier one after an edit: it has that one's key, and nearly its title.
func (e Entry) Revises(earlier Entry) bool {
	if e.Key == "" || e.Key != earlier.Key {
		return false
	}
	now, then := e.Details(), earlier.Details()
	a, b := e.record(arxiv.ID{}, now), earlier.record(arxiv.ID{}, then)
	hasOtherID := differ(now.DOI, then.DOI) || differ(now.Arxiv, then.Arxiv)
	if hasOtherID && (!sameTitle(a.Title, b.Title) || differ(now.Pages, then.Pages)) || !slices.Equal(numerals(now.Title), numerals(then.Title)) {
		return false
	}
	x, y := []rune(TitleKey(a.Title)), []rune(TitleKey(b.Title))
	const longest = 500
	return len(x) > 0 && max(len(x), len(y)) < longest && 10*words.Distance(x, y) <= len(x) &&
		(shareFirstAuthor(a, b) || len(a.Authors) == 0 || len(b.Authors) == 0)
}

var numeral = lazyregexp.New(`\d+|\b[ivx]+\b`)

// numerals tell the parts of a series apart, as in "Part II" or "Report 2023".
func numerals(title string) []string { return numeral.FindAllString(words.Fold(title), -1) }
