package arxiv

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// HarvestPage is one page of an OAI-PMH harvest.
type HarvestPage struct {
	Papers  []Paper
	Skipped []string  // the identifiers of records that could not be read
	Token   string    // asks for the next page; "" on the last
	Total   int       // of the whole harvest; 0 if the server does not say
	Date    time.Time // when the server answered, by its own clock; zero if it does not say
}

// Empty reports that no record matched. A failing server could say the same, so a
// harvest that ends so should start from the same day next time.
func (p HarvestPage) Empty() bool { return len(p.Papers)+len(p.Skipped) == 0 }

// ErrTokenExpired means that a harvest must start again; a token lasts until midnight UTC.
var ErrTokenExpired = errors.New("the harvest's resumption token has expired")

// earliestDatestamp is the first day that arXiv's OAI-PMH server takes; no record has changed before it.
const earliestDatestamp = "2005-09-16"

// Harvest fetches a page of the records in a category or archive that changed
// on or after the day of from. With a token it goes on from an earlier page.
// A day that arXiv would refuse is moved to the nearest one that it takes.
func (c *Client) Harvest(ctx context.Context, category string, from time.Time, token string) (HarvestPage, error) {
	name, err := ParseCategory(category)
	if err != nil {
		return HarvestPage{}, err
	}
	query := url.Values{"verb": {"ListRecords"}, "metadataPrefix": {"arXivRaw"}, "set": {oaiSet(name)}}
	if !from.IsZero() {
		query.Set("from", max(from.UTC().Format(time.DateOnly), earliestDatestamp))
	}
	if token != "" {
		query = url.Values{"verb": {"ListRecords"}, "resumptionToken": {token}}
	}
	var page HarvestPage
	err = c.get(ctx, withQuery(c.options.OAIURL, query.Encode()), func(body []byte) (err error) {
		page, err = parseHarvest(body)
		if err == nil && token != "" && page.Empty() {
			err = transientf(CodeParse, "arXiv's OAI-PMH server promised more records but sent none; try again later")
		}
		return err
	})
	refusedAsFuture := err != nil && token == "" && !page.Date.IsZero() && from.After(page.Date)
	if refusedAsFuture {
		return c.Harvest(ctx, category, page.Date.Add(-24*time.Hour), "") // the server's day may not be UTC's
	}
	if err == nil && token != "" && page.Token == token {
		return HarvestPage{}, Errorf(CodeParse, "arXiv's OAI-PMH server sent the same page again; try again later")
	}
	return page, err
}

func oaiSet(category string) string {
	archive, class, _ := strings.Cut(category, ".")
	group := "physics"
	if slices.Contains(strings.Fields("cs econ eess math q-bio q-fin stat"), archive) {
		if group = archive; class == "" {
			return group
		}
	}
	return strings.TrimSuffix(group+":"+archive+":"+class, ":")
}

type oaiResponse struct {
	XMLName xml.Name `xml:"OAI-PMH"`
	Date    string   `xml:"responseDate"`
	Error   struct {
		Code string `xml:"code,attr"`
		Text string `xml:",chardata"`
	} `xml:"error"`
	List *struct {
		Records []oaiRecord `xml:"record"`
		Token   struct {
			Total int    `xml:"completeListSize,attr"`
			Text  string `xml:",chardata"`
		} `xml:"resumptionToken"`
	} `xml:"ListRecords"`
	Single []oaiRecord `xml:"GetRecord>record"`
}

type oaiRecord struct {
	Identifier string       `xml:"header>identifier"`
	Raw        *oaiMetadata `xml:"metadata>arXivRaw"`
	Split      *oaiMetadata `xml:"metadata>arXiv"`
}

// oaiMetadata serves both formats. The dates of the arXiv format are left out,
// since its "created" is the first version's on one server and the latest's on another.
type oaiMetadata struct {
	Title    string   `xml:"title"`
	Abstract string   `xml:"abstract"`
	Versions []string `xml:"version>date"`
	Authors  struct {
		Line   string `xml:",chardata"`
		People []struct {
			Family string `xml:"keyname"`
			Given  string `xml:"forenames"`
			Suffix string `xml:"suffix"`
		} `xml:"author"`
	} `xml:"authors"`
	Categories string `xml:"categories"`
	Comment    string `xml:"comments"`
	JournalRef string `xml:"journal-ref"`
	DOI        string `xml:"doi"`
}

const versionDateLayout = "Mon, 2 Jan 2006 15:04:05 MST"

func parseHarvest(body []byte) (HarvestPage, error) {
	var response oaiResponse
	if err := decodeXML(body, &response); err != nil {
		return HarvestPage{}, err
	}
	page := HarvestPage{Date: parseTime(time.RFC3339, response.Date)}
	records := response.Single
	switch code := response.Error.Code; {
	case code == "noRecordsMatch":
		return page, nil
	case code == "badResumptionToken":
		return page, ErrTokenExpired
	case code == "badArgument":
		return page, Errorf(CodeParse, "arXiv's OAI-PMH server refused the request (%s); check oai_url",
			words.Shorten(words.Clean(response.Error.Text), 200))
	case code != "" || response.List == nil && records == nil:
		return page, Errorf(CodeParse, "arXiv's OAI-PMH server sent no records (%s); try again later", words.Shorten(words.Clean(code+" "+response.Error.Text), 200))
	case response.List != nil && len(response.List.Records) == 0: // the protocol has noRecordsMatch for that
		return page, transientf(CodeParse, "arXiv's OAI-PMH server sent an empty list; try again later")
	case response.List != nil:
		records, page.Token, page.Total = response.List.Records, strings.TrimSpace(response.List.Token.Text), response.List.Token.Total
	}
	for _, record := range records {
		id, err := ParseID(record.Identifier)
		if m := cmp.Or(record.Raw, record.Split); err == nil && m != nil && strings.TrimSpace(m.Title) != "" {
			page.Papers = append(page.Papers, m.paper(id))
		} else {
			page.Skipped = append(page.Skipped, words.Shorten(words.Clean(record.Identifier), 80))
		}
	}
	return page, nil
}

func (m oaiMetadata) paper(id ID) Paper {
	p := Paper{
		ID: ID{Base: id.Base, Version: len(m.Versions)}, Title: m.Title, Abstract: m.Abstract, Authors: names.Split(m.Authors.Line),
		Categories: strings.Fields(m.Categories), Comment: m.Comment, JournalRef: m.JournalRef, DOIs: []string{m.DOI},
	}
	for _, person := range m.Authors.People {
		p.Authors = append(p.Authors, tex.Bare(person.Given+" "+person.Family+" "+person.Suffix))
	}
	if n := len(m.Versions); n > 0 {
		p.Published, p.Updated = parseTime(versionDateLayout, m.Versions[0]), parseTime(versionDateLayout, m.Versions[n-1])
	}
	return p.Cleaned()
}
