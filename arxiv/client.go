package arxiv

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/papersift/papersift/internal/pace"
)

// arXiv's own addresses.
const (
	DefaultAPIURL = "https://export.arxiv.org/api/query"
	DefaultRSSURL = "https://rss.arxiv.org/rss"
	DefaultOAIURL = "https://oaipmh.arxiv.org/oai"
)

// Options configures a Client. The zero value talks to arXiv, paced within
// this Client only.
type Options struct {
	HTTP                   *http.Client // by default one that honours HTTPS_PROXY and NO_PROXY
	APIURL, RSSURL, OAIURL string
	Product                string        // names the program in the User-Agent
	Contact                string        // how arXiv can reach the user; added to the User-Agent
	Timeout                time.Duration // for one request, body included; 20 s by default
	MaxBytes               int64         // for one response; 16 MiB by default
	Pacer                  *Pacer
}

// Client makes paced requests. It is safe for concurrent use.
type Client struct {
	options Options
	host    *pace.Host
	witness atomic.Pointer[ID] // a paper of the last answer that had any
}

// NewClient fills in the defaults. It makes no request.
func NewClient(o Options) *Client {
	o.APIURL, o.RSSURL, o.OAIURL = cmp.Or(o.APIURL, DefaultAPIURL), cmp.Or(o.RSSURL, DefaultRSSURL), cmp.Or(o.OAIURL, DefaultOAIURL)
	o.Timeout, o.MaxBytes = cmp.Or(o.Timeout, 20*time.Second), cmp.Or(o.MaxBytes, 16<<20)
	if o.Pacer == nil {
		o.Pacer = NewPacer("", Interval)
	}
	return &Client{options: o, host: pace.NewHost(policy(o), o.Pacer.shared, o.HTTP)}
}

// Search answers a query by the first step of its plan that has hits.
func (c *Client) Search(ctx context.Context, q Query) (Result, error) {
	plan, err := q.Plan()
	if err != nil {
		return Result{}, err
	}
	return plan.Run(ctx, c.Fetch)
}

// Fetch asks for one page of a search. A page that reaches past Window is cut there.
func (c *Client) Fetch(ctx context.Context, r Request) (Page, error) {
	if r.Offset >= Window {
		return Page{}, Errorf(CodeBadQuery, "arXiv serves only the first %d results of a search: narrow it, by date for example", Window)
	}
	if size := len(c.searchURL(r)); size > maxURLBytes {
		return Page{}, Errorf(CodeBadQuery, "the search is too long for arXiv (%d bytes once encoded, and the limit is %d): use fewer words", size, maxURLBytes)
	}
	page, err := c.fetch(ctx, r)
	if err != nil || page.Total > 0 || r.Provisional {
		return page, err
	}
	return c.confirmNoHits(ctx, r)
}

func (c *Client) searchURL(r Request) string {
	sortBy := map[string]string{"submitted": "submittedDate", "updated": "lastUpdatedDate"}[r.Sort]
	return withQuery(c.options.APIURL, url.Values{
		"search_query": {r.Expr.String()},
		"start":        {strconv.Itoa(r.Offset)},
		"max_results":  {strconv.Itoa(min(max(r.Limit, 1), Window-r.Offset))},
		"sortBy":       {cmp.Or(sortBy, "relevance")},
		"sortOrder":    {cmp.Or(r.Order, "descending")},
	}.Encode())
}

// fetch makes one search request, and takes an empty feed as it comes.
func (c *Client) fetch(ctx context.Context, r Request) (Page, error) {
	var page Page
	err := c.get(ctx, c.searchURL(r), func(body []byte) (err error) {
		if page, err = parseFeed(body); err == nil && len(page.Papers) == 0 && r.Offset < page.Total {
			err = transientf(CodeParse, "arXiv counted %d results but sent an empty page; try again shortly", page.Total)
		}
		return err
	})
	if err != nil {
		return Page{}, err
	}
	c.noteWitness(page)
	page.Papers = page.Papers[:min(len(page.Papers), max(r.Limit, 1))]
	return page, nil
}

// maxURLBytes keeps the request line under arXiv's 4,094 bytes, with room to add a witness.
const maxURLBytes = 4000

func withQuery(base, query string) string {
	if strings.Contains(base, "?") {
		return base + "&" + query
	}
	return base + "?" + query
}
