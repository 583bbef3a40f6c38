package arxiv

import (
	"bytes"
	"encoding/xml"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// The three layouts that arXiv has served differ in namespaces, order and
// links, none of which is relied on here.
type atomFeed struct {
	XMLName xml.Name    `xml:"feed"`
	Total   *int        `xml:"totalResults"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID         string     `xml:"id"`
	Title      string     `xml:"title"`
	Summary    string     `xml:"summary"`
	Published  string     `xml:"published"`
	Updated    string     `xml:"updated"`
	Authors    []string   `xml:"author>name"`
	Primary    atomTerm   `xml:"primary_category"`
	Categories []atomTerm `xml:"category"`
	Comment    string     `xml:"comment"`
	JournalRef string     `xml:"journal_ref"`
	DOIs       []string   `xml:"doi"`
}

type atomTerm struct {
	Term string `xml:"term,attr"`
}

// parseFeed reads a response of the query API. An error feed, a throttle
// notice and anything else that is not a whole feed become an [*Error].
func parseFeed(body []byte) (Page, error) {
	var feed atomFeed
	if err := decodeXML(body, &feed); err != nil {
		return Page{}, err
	}
	var page Page
	for _, entry := range feed.Entries {
		if strings.Contains(entry.ID, "arxiv.org/api/errors") {
			code := CodeBadQuery
			if strings.Contains(entry.ID, "incorrect_id_format") {
				code = CodeBadID
			}
			return Page{}, Errorf(code, "arXiv refused the request: %s", words.Shorten(words.Clean(entry.Summary), 300))
		}
		// The old server sent blank entries for unknown ids.
		if id, err := ParseID(entry.ID); err == nil && strings.TrimSpace(entry.Title) != "" {
			page.Papers = append(page.Papers, entry.paper(id))
		}
	}
	if feed.Total == nil || *feed.Total < 0 {
		return Page{}, Errorf(CodeParse, "arXiv's answer has no result count; check api_url, or try again later")
	}
	page.Total = *feed.Total
	return page, nil
}

func (e atomEntry) paper(id ID) Paper {
	p := Paper{
		ID: id, Title: e.Title, Authors: e.Authors, Abstract: e.Summary, PrimaryCategory: e.Primary.Term,
		Published: parseTime(time.RFC3339, e.Published), Updated: parseTime(time.RFC3339, e.Updated),
		Comment: e.Comment, JournalRef: e.JournalRef, DOIs: e.DOIs,
	}
	for _, c := range e.Categories {
		p.Categories = append(p.Categories, c.Term)
	}
	return p.Cleaned()
}

// parseTime gives the zero time for a date that is absent or unreadable.
func parseTime(layout, text string) time.Time {
	at, _ := time.Parse(layout, strings.TrimSpace(text))
	return at.UTC()
}

func isThrottleNotice(body []byte) bool {
	return len(body) < 100 && bytes.Contains(body, []byte("Rate exceeded"))
}

func decodeXML(body []byte, into any) error {
	opening := bytes.ToLower(bytes.TrimSpace(body[:min(len(body), 512)]))
	switch {
	case isThrottleNotice(body):
		return Errorf(CodeRateLimited, "arXiv is throttling requests")
	case len(opening) == 0:
		return transientf(CodeParse, "arXiv sent an empty answer; try again shortly")
	case bytes.Contains(opening, []byte("<html")) || bytes.HasPrefix(opening, []byte("<!doctype html")):
		return Errorf(CodeParse, "got a web page in place of arXiv's feed; a network login or a proxy may be in the way")
	}
	// One stray control character in one record must not cost the whole page. Map also replaces what is not UTF-8.
	body = bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, controlReference.ReplaceAll(body, nil))
	if err := xml.Unmarshal(body, into); err != nil {
		return transientf(CodeParse, "arXiv's answer is not a whole feed (%s); try again shortly", words.Shorten(words.Clean(err.Error()), 120))
	}
	return nil
}

var controlReference = lazyregexp.New(`&#(?:0*(?:[0-8]|1[124-9]|2[0-9]|3[01])|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));`)
