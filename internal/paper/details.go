package paper

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Details reads the entry as plain text. It leaves More empty.
func (e Entry) Details() Details {
	d := Details{
		Type:      e.Type,
		Key:       e.Key,
		Title:     e.Title(),
		Authors:   namesIn(e.Value("author")),
		Editors:   namesIn(e.Value("editor")),
		Venue:     e.container(),
		Date:      ParseDate(e.Text("date", "year")),
		Location:  Location{e.Text("volume"), e.Text("number", "issue"), pageDash.ReplaceAllString(e.Text("pages"), "-")},
		Publisher: e.Text("publisher", "school", "institution", "organization"),
		DOI:       e.DOI(),
		URL:       e.URL(),
		Arxiv:     e.ArxivID().Base,
		Abstract:  e.Text("abstract"),
	}
	if how := e.Text("howpublished"); d.Venue == "" && !strings.Contains(how, "://") {
		d.Venue = how
	}
	if month := strings.ToLower(e.Text("month")); d.Date.Month == 0 && month != "" {
		d.Date.Month = 1 + slices.Index(months, month[:min(3, len(month))])
		if number, _ := strconv.Atoi(month); number >= 1 && number <= 12 {
			d.Date.Month = number
		}
		d.Date.Day, _ = strconv.Atoi(e.Text("day"))
	}
	return d
}

// DetailsWith is Details for writing the entry in another format, with its gaps filled from arXiv's record.
func (e Entry) DetailsWith(record arxiv.Paper) Details {
	d := e.Details()
	if record.ID.IsArxiv() {
		d.Title = cmp.Or(d.Title, tex.ToUnicode(record.Title))
		d.Abstract = cmp.Or(d.Abstract, tex.ToUnicode(record.Abstract))
		d.Arxiv = record.ID.Base
		if len(d.Authors) == 0 {
			d.Authors = names.OfRecord(record.Authors)
		}
	}
	if d.Arxiv != "" && d.URL == "" && e.Venue() == "" {
		d.URL = arxiv.ID{Base: d.Arxiv}.AbsURL()
	}
	return d
}

// Title is plain, and has the subtitle.
func (e Entry) Title() string {
	title := html.UnescapeString(e.Text("title"))
	if subtitle := e.Text("subtitle"); subtitle != "" {
		title += ": " + subtitle
	}
	return title
}

// container spells a journal that is a command, as astronomers' \mnras is, by its name.
func (e Entry) container() string {
	fields := []string{"journal", "journaltitle", "booktitle", "eventtitle"}
	if name, isCommand := strings.CutPrefix(e.Value(fields...), `\`); isCommand && !strings.ContainsAny(name, ` {\`) {
		return strings.ToUpper(name)
	}
	return e.Text(fields...)
}

var notAVenue = lazyregexp.New(`(?i)rxiv|\bcorr\b|\bssrn\b|preprint|computing research repository|^https?:|unpublished|tech(?:nical|\.) rep|submitted|under review`)

// IsVenue reports whether what stands for a journal names one, and not a preprint or a report.
func IsVenue(name string) bool { return name != "" && !notAVenue.MatchString(name) }

// Venue is the journal, proceedings or book in which the entry says that the work was published; or "".
func (e Entry) Venue() string {
	if name := e.container(); IsVenue(name) {
		return name
	}
	return ""
}

var asAddress = strings.NewReplacer(`\url`, "", `\textunderscore`, "_", `\textless`, "<", `\textgreater`, ">", "$", "", "{", "", "}", "", `\`, "")

func (e Entry) address(name string) string { return words.Clean(asAddress.Replace(e.Value(name))) }

// DOI is the publisher's; "" if the entry has none, or only arXiv's.
func (e Entry) DOI() string {
	if doi := DOIIn(strings.ReplaceAll(e.address("doi"), " ", "")); doi != "" {
		return doi
	}
	if url := e.URL(); strings.Contains(url, "doi.org/") {
		return DOIIn(url)
	}
	return ""
}

var webAddress = lazyregexp.New(`https?://[^\s{}]+`)

// URL is the entry's web address, or "".
func (e Entry) URL() string {
	return cmp.Or(webAddress.FindString(e.address("url")), webAddress.FindString(e.address("howpublished")))
}

// ArxivID is the id that the entry gives, without a version; zero if it gives none.
func (e Entry) ArxivID() arxiv.ID {
	found := mention.FindAll(e.Arxiv)
	if archive := strings.ToLower(e.Value("archiveprefix", "eprinttype")); archive == "" || strings.Contains(archive, "arxiv") {
		found = append(found, mention.FindAll(e.Value("eprint", "arxivid", "arxiv"))...)
	}
	for _, name := range []string{"url", "doi", "journal", "journaltitle", "booktitle", "volume", "number", "howpublished"} {
		found = append(found, slices.DeleteFunc(mention.Find(e.address(name)), func(m mention.ID) bool { return !m.Offered })...)
	}
	for _, m := range found {
		if m.ID.Base != "" {
			return m.ID.Latest()
		}
	}
	return arxiv.ID{}
}

// Record is what the library lists and searches for a paper that has no arXiv record.
// A work with no venue has its publisher or its site as its Comment.
func (e Entry) Record(id arxiv.ID) arxiv.Paper { return e.record(id, e.Details()) }

func (e Entry) record(id arxiv.ID, d Details) arxiv.Paper {
	p := arxiv.Paper{ID: id, Title: cmp.Or(d.Title, d.URL, e.Text("note"), d.Venue, d.DOI, d.Arxiv, id.Base), Abstract: d.Abstract, JournalRef: e.Venue()}
	if p.JournalRef == "" {
		p.Comment = cmp.Or(d.Venue, d.Publisher)
	}
	if len(d.Authors) == 0 {
		d.Authors = d.Editors
	}
	for _, name := range d.Authors {
		p.Authors = append(p.Authors, name.String())
	}
	if d.Date.Year > 0 {
		p.Published = time.Date(d.Date.Year, time.Month(max(d.Date.Month, 1)), 1, 12, 0, 0, 0, time.UTC)
	}
	if d.DOI != "" {
		p.DOIs = []string{d.DOI}
	}
	return p.Cleaned()
}

// namesIn reads a field of names, without the "others" that may end it.
func namesIn(field string) (list []names.Author) {
	for _, name := range bibtex.SplitNames(field) {
		plain := Entry{Fields: []Field{{Name: "name", Value: name}}}.Text("name")
		parts := strings.Split(plain, ",")
		switch isBraced := strings.HasPrefix(name, "{") && strings.HasSuffix(name, "}") && !strings.Contains(name, "} ") && !strings.Contains(name, "},"); {
		case plain == "":
		case isBraced:
			list = append(list, names.Author{Literal: plain})
		case len(parts) == 2:
			list = append(list, names.Author{Family: words.Clean(parts[0]), Given: words.Clean(parts[1])})
		case len(parts) == 3 && len(words.Clean(parts[1])) <= len("III."):
			list = append(list, names.Author{Family: words.Clean(parts[0]), Suffix: words.Clean(parts[1]), Given: words.Clean(parts[2])})
		case len(parts) > 2: // several people, wrongly parted by commas
			list = append(list, names.OfRecord(parts)...)
		default:
			list = append(list, names.OfRecord([]string{plain})...)
		}
	}
	return slices.DeleteFunc(list, func(n names.Author) bool { return n.Literal == "others" })
}
