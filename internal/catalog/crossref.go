package catalog

import (
	"cmp"
	"context"
	"html"
	"maps"
	"net/http"
	"net/mail"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	crossrefFields = "DOI,title,subtitle,author,issued,published-print,published-online,container-title,type,updated-by,volume,issue,page,article-number,abstract"
	searchRows     = 5
	crossrefDelay  = time.Second
)

// crossrefInterval is the pace that Crossref's headers announce, if that is slower than ours.
func crossrefInterval(header http.Header) time.Duration {
	requests, _ := strconv.Atoi(header.Get("X-Rate-Limit-Limit"))
	period, _ := time.ParseDuration(header.Get("X-Rate-Limit-Interval"))
	if requests < 1 || period/time.Duration(requests) <= crossrefDelay {
		return 0
	}
	return period / time.Duration(requests)
}

// ByDOI asks Crossref for the records of DOIs in lower case.
func (c *Catalogs) ByDOI() Lookup {
	return Lookup{Crossref, inquiry[Answer]{c.crossref, "record", "asking Crossref", doisAtOnce, c.fetchDOIs}, 1}
}

// Registered is ByDOI for those that are known to be Crossref's. One that it lacks gets no answer, so that no absence is kept.
func (c *Catalogs) Registered() Lookup {
	fetch := func(ctx context.Context, dois []string) (map[string]Answer, error) {
		answers, err := c.fetchDOIs(ctx, dois)
		maps.DeleteFunc(answers, func(_ string, a Answer) bool { return len(a.Works) == 0 })
		return answers, err
	}
	return Lookup{Crossref, inquiry[Answer]{c.crossref, "registered", "asking Crossref", doisAtOnce, fetch}, 1}
}

// Search asks Crossref for the works most like each reference. There are always some, however unlike.
func (c *Catalogs) Search() Lookup {
	return Lookup{Crossref, inquiry[Answer]{c.crossref, "like", "searching Crossref", 1, c.fetchSearch}, 1}
}

func (c *Catalogs) fetchDOIs(ctx context.Context, dois []string) (map[string]Answer, error) {
	works, err := c.crossrefWorks(ctx, "filter", "doi:"+strings.Join(dois, ",doi:"), len(dois))
	if err != nil {
		return nil, err
	}
	return c.crossref.byDOI(dois, works)
}

func (c *Catalogs) fetchSearch(ctx context.Context, references []string) (map[string]Answer, error) {
	works, err := c.crossrefWorks(ctx, "query.bibliographic", references[0], searchRows)
	// Anyone can post a copy of a famous paper, and such copies come first.
	works = slices.DeleteFunc(works, func(w paper.Work) bool { return w.Kind == paper.Posted })
	return map[string]Answer{references[0]: {Works: works}}, err
}

func (c *Catalogs) crossrefWorks(ctx context.Context, parameter, value string, rows int) ([]paper.Work, error) {
	query := url.Values{parameter: {value}, "rows": {strconv.Itoa(rows)}, "select": {crossrefFields}}
	if contact, err := mail.ParseAddress(c.crossref.config.Contact); err == nil {
		query.Set("mailto", contact.Address)
	}
	var list struct {
		Message struct {
			Total *int           `json:"total-results"`
			Items []crossrefItem `json:"items"`
		} `json:"message"`
	}
	if err := c.crossref.get(ctx, "/works?"+query.Encode(), &list); err != nil {
		return nil, err
	}
	if total := list.Message.Total; total == nil || len(list.Message.Items) < min(*total, rows) {
		return nil, c.crossref.badResponse("it lacks records that it counts")
	}
	var works []paper.Work
	for _, item := range list.Message.Items {
		works = append(works, item.work())
	}
	return works, nil
}

type crossrefDate struct {
	Parts [][]int `json:"date-parts"`
}

func (d crossrefDate) year() int {
	if len(d.Parts) == 0 || len(d.Parts[0]) == 0 {
		return 0
	}
	return d.Parts[0][0]
}

type crossrefUpdate struct {
	Type string `json:"type"`
}

type crossrefItem struct {
	DOI      string   `json:"DOI"`
	Type     string   `json:"type"`
	Title    []string `json:"title"`
	Subtitle []string `json:"subtitle"`
	Venue    []string `json:"container-title"`
	Abstract string   `json:"abstract"`
	Authors  []struct {
		Given  string `json:"given"`
		Family string `json:"family"`
		Name   string `json:"name"`
	} `json:"author"`
	Issued    crossrefDate     `json:"issued"`
	Printed   crossrefDate     `json:"published-print"`
	Online    crossrefDate     `json:"published-online"`
	UpdatedBy []crossrefUpdate `json:"updated-by"`
	Volume    string           `json:"volume"`
	Issue     string           `json:"issue"`
	Page      string           `json:"page"`
	Number    string           `json:"article-number"`
}

var crossrefKinds = map[string]paper.WorkKind{
	"journal-article":     paper.Journal,
	"proceedings-article": paper.Conference,
	"book-chapter":        paper.Chapter,
	"posted-content":      paper.Posted,
	"component":           paper.Posted,
	"book":                paper.Book,
	"edited-book":         paper.Book,
	"monograph":           paper.Book,
	"proceedings":         paper.Book,
}

var retractedLabel = lazyregexp.New(`^(?:RETRACTED(?: ARTICLE)?|WITHDRAWN|REMOVED): *`)

// graveUpdates are the types of update that put a work in doubt, the gravest first. A correction is not one.
var graveUpdates = []string{"retraction", "withdrawal", "removal", "partial retraction", "expression of concern"}

// notice names the gravest update, which some publishers give only as a label on the title.
func (item crossrefItem) notice(title string) string {
	for _, grave := range graveUpdates {
		for _, update := range item.UpdatedBy {
			if strings.Join(words.Split(strings.ReplaceAll(update.Type, "_", " ")), " ") == grave {
				return grave
			}
		}
	}
	label, _, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(retractedLabel.FindString(title)), ":"), " ")
	return map[string]string{"RETRACTED": "retraction", "WITHDRAWN": "withdrawal", "REMOVED": "removal"}[label]
}

func (item crossrefItem) work() paper.Work {
	title := plain(cmp.Or(item.Title...))
	w := paper.Work{
		Title:    retractedLabel.ReplaceAllString(title, ""),
		Authors:  []string{},
		Year:     cmp.Or(item.Printed.year(), item.Issued.year(), item.Online.year()),
		DOI:      item.DOI,
		URL:      "https://doi.org/" + item.DOI,
		Source:   Crossref,
		Kind:     crossrefKinds[item.Type],
		Notice:   item.notice(title),
		Summary:  summary(item.Abstract),
		Location: paper.Location{Volume: plain(item.Volume), Issue: plain(item.Issue), Pages: plain(cmp.Or(item.Page, item.Number))},
	}
	w.Retracted = slices.Contains(graveUpdates[:3], w.Notice)
	if online := cmp.Or(item.Online.year(), item.Issued.year()); online != w.Year {
		w.OnlineYear = online
	}
	if subtitle := plain(cmp.Or(item.Subtitle...)); subtitle != "" && !strings.Contains(w.Title, subtitle) {
		w.Title += ": " + subtitle
	}
	if len(item.Venue) > 0 { // a series comes before the book's own title
		w.Venue = plain(item.Venue[len(item.Venue)-1])
	}
	for _, a := range item.Authors {
		if name := plain(cmp.Or(a.Name, a.Given+" "+a.Family)); name != "" {
			w.Authors = append(w.Authors, name)
		}
	}
	return w
}

var tag = lazyregexp.New(`</?[a-zA-Z][\w:-]*(?: [^<>]*)?/?>`)

// plain removes markup, which some publishers have escaped twice.
func plain(text string) string {
	return words.Clean(tag.ReplaceAllString(html.UnescapeString(html.UnescapeString(text)), ""))
}

// maxSummary is far more than an abstract has. Some publishers send a whole paper.
const maxSummary = 6000

// jatsBreak is a heading, such as "Abstract" or "Results", or the end of a paragraph.
var jatsBreak = lazyregexp.New(`(?s)<(?:jats:)?title>.*?</(?:jats:)?title>|</(?:jats:)?p>`)

func summary(abstract string) string {
	return words.Shorten(plain(jatsBreak.ReplaceAllString(abstract, " ")), maxSummary)
}
