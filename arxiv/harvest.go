package arxiv

import (
	"context"
	"encoding/xml"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/names"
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
}

// oaiRecord is in the arXivRaw format, the only one that dates every version.
type oaiRecord struct {
	Identifier string   `xml:"header>identifier"`
	Title      string   `xml:"metadata>arXivRaw>title"`
	Abstract   string   `xml:"metadata>arXivRaw>abstract"`
	Versions   []string `xml:"metadata>arXivRaw>version>date"`
	Authors    string   `xml:"metadata>arXivRaw>authors"`
	Categories string   `xml:"metadata>arXivRaw>categories"`
	Comment    string   `xml:"metadata>arXivRaw>comments"`
	JournalRef string   `xml:"metadata>arXivRaw>journal-ref"`
	DOI        string   `xml:"metadata>arXivRaw>doi"`
}

const versionDateLayout = "Mon, 2 Jan 2006 15:04:05 MST"

func parseHarvest(body []byte) (HarvestPage, error) {
	var response oaiResponse
	if err := decodeXML(body, &response); err != nil {
		return HarvestPage{}, err
	}
	page := HarvestPage{Date: parseTime(time.RFC3339, response.Date)}
	switch code := response.Error.Code; {
	case code == "noRecordsMatch":
		return page, nil
	case code == "badResumptionToken":
		return page, ErrTokenExpired
	case code == "badArgument":
		return page, Errorf(CodeParse, "arXiv's OAI-PMH server refused the request (%s); check oai_url",
			words.Shorten(words.Clean(response.Error.Text), 200))
	case code != "" || response.List == nil:
		return page, Errorf(CodeParse, "arXiv's OAI-PMH server sent no records (%s); try again later", words.Shorten(words.Clean(code+" "+response.Error.Text), 200))
	case len(response.List.Records) == 0: // the protocol has noRecordsMatch for that
		return page, transientf(CodeParse, "arXiv's OAI-PMH server sent an empty list; try again later")
	}
	page.Token, page.Total = strings.TrimSpace(response.List.Token.Text), response.List.Token.Total
	for _, record := range response.List.Records {
		if id, err := ParseID(record.Identifier); err == nil && strings.TrimSpace(record.Title) != "" {
			page.Papers = append(page.Papers, record.paper(id))
		} else {
			page.Skipped = append(page.Skipped, words.Shorten(words.Clean(record.Identifier), 80))
		}
	}
	return page, nil
}

func (r oaiRecord) paper(id ID) Paper {
	p := Paper{
		ID: ID{Base: id.Base, Version: len(r.Versions)}, Title: r.Title, Abstract: r.Abstract, Authors: names.Split(r.Authors),
		Categories: strings.Fields(r.Categories), Comment: r.Comment, JournalRef: r.JournalRef, DOIs: []string{r.DOI},
	}
	if n := len(r.Versions); n > 0 {
		p.Published, p.Updated = parseTime(versionDateLayout, r.Versions[0]), parseTime(versionDateLayout, r.Versions[n-1])
	}
	return p.Cleaned()
}
