package arxiv

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/text/words"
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
	agent   string
}

// NewClient fills in the defaults. It makes no request.
func NewClient(o Options) *Client {
	o.APIURL, o.RSSURL, o.OAIURL = cmp.Or(o.APIURL, DefaultAPIURL), cmp.Or(o.RSSURL, DefaultRSSURL), cmp.Or(o.OAIURL, DefaultOAIURL)
	o.Timeout, o.MaxBytes = cmp.Or(o.Timeout, 20*time.Second), cmp.Or(o.MaxBytes, 16<<20)
	if o.Pacer == nil {
		o.Pacer = NewPacer("", Interval)
	}
	c := &Client{options: o, agent: words.Clean(cmp.Or(o.Product, "papersift"))}
	if contact := words.Clean(o.Contact); contact != "" {
		c.agent += " (" + contact + ")"
	}
	c.host = pace.NewHost(policy(o), o.Pacer.shared, o.HTTP)
	return c
}

// Search answers a query by the first step of its plan that has hits.
func (c *Client) Search(ctx context.Context, q Query) (Result, error) {
	plan, err := q.Plan()
	if err != nil {
		return Result{}, err
	}
	return plan.Run(ctx, c.Fetch)
}

// Fetch makes one search request. A page that reaches past Window is cut there.
func (c *Client) Fetch(ctx context.Context, r Request) (Page, error) {
	if r.Offset >= Window {
		return Page{}, errorf(CodeBadQuery, "arXiv serves only the first %d results of a search: narrow it, by date for example", Window)
	}
	sortBy := map[string]string{"submitted": "submittedDate", "updated": "lastUpdatedDate"}[r.Sort]
	address := withQuery(c.options.APIURL, url.Values{
		"search_query": {r.Expr.String()},
		"start":        {strconv.Itoa(r.Offset)},
		"max_results":  {strconv.Itoa(min(max(r.Limit, 1), Window-r.Offset))},
		"sortBy":       {cmp.Or(sortBy, "relevance")},
		"sortOrder":    {cmp.Or(r.Order, "descending")},
	}.Encode())
	if len(address) > maxURLBytes {
		return Page{}, errorf(CodeBadQuery, "the search is too long for arXiv (%d bytes once encoded, and the limit is %d): use fewer words", len(address), maxURLBytes)
	}
	var page Page
	err := c.get(ctx, address, func(body []byte) (err error) {
		if page, err = parseFeed(body); err == nil && len(page.Papers) == 0 && r.Offset < page.Total {
			err = transientf(CodeParse, "arXiv counted %d results but sent an empty page; try again shortly", page.Total)
		}
		return err
	})
	if err != nil {
		return Page{}, err
	}
	page.Papers = page.Papers[:min(len(page.Papers), max(r.Limit, 1))]
	return page, nil
}

// maxURLBytes keeps the request line under arXiv's 4,094 bytes.
const maxURLBytes = 4000

func withQuery(base, query string) string {
	if strings.Contains(base, "?") {
		return base + "&" + query
	}
	return base + "?" + query
}

// Lookup is what arXiv said about some ids. An id in neither field was not answered.
type Lookup struct {
	Found   map[ID]Paper // by the id as asked for
	Missing []ID         // left out of a complete answer: arXiv has no such paper, or no such version
}

// Batches splits ids, without repeats, into runs that each fit one request.
func (c *Client) Batches(ids []ID) [][]ID {
	var batches [][]ID
	seen, room := map[ID]bool{}, 0
	for _, id := range ids {
		if seen[id] {
			continue
		}
		seen[id] = true
		size := len(id.String()) + len(",")
		if size > room {
			batches, room = append(batches, nil), maxURLBytes-len(c.options.APIURL+"?id_list=&max_results=1000")
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], id)
		room -= size
	}
	return batches
}

// Lookup fetches papers by id in as few requests as fit. With an error it
// still returns what the earlier requests answered.
func (c *Client) Lookup(ctx context.Context, ids []ID) (Lookup, error) {
	result := Lookup{Found: map[ID]Paper{}}
	for _, id := range ids {
		// One malformed id fails a whole batch, and a misspelt one reads as absent.
		if parsed, err := ParseID(id.String()); err != nil || parsed != id {
			return result, badID(id.String(), "make ids with ParseID")
		}
	}
	for _, batch := range c.Batches(ids) {
		list := make([]string, len(batch))
		for i, id := range batch {
			list[i] = id.String()
		}
		address := withQuery(c.options.APIURL, fmt.Sprintf("id_list=%s&max_results=%d", strings.Join(list, ","), len(batch)))
		if err := c.get(ctx, address, func(body []byte) error { return result.add(batch, body) }); err != nil {
			return result, err
		}
	}
	return result, nil
}

// add matches entries to ids by id, since arXiv keeps no order.
func (l *Lookup) add(batch []ID, body []byte) error {
	page, err := parseFeed(body)
	if err != nil {
		return err
	}
	sent, asked := map[ID]Paper{}, map[string]bool{}
	for _, id := range batch {
		asked[id.Base] = true
	}
	for _, p := range page.Papers {
		if !asked[p.ID.Base] {
			return errorf(CodeParse, "arXiv answered with %s, which was not asked for; a proxy may be in the way", p.ID)
		}
		sent[p.ID] = p
		if latest, ok := sent[p.ID.Latest()]; !ok || p.ID.Version > latest.ID.Version {
			sent[p.ID.Latest()] = p
		}
	}
	if len(page.Papers) != page.Total {
		return transientf(CodeParse, "arXiv counted %s but sent %d; try again shortly", words.Count(page.Total, "paper"), len(page.Papers))
	}
	for _, id := range batch {
		if p, ok := sent[id]; ok {
			l.Found[id] = p
		} else {
			l.Missing = append(l.Missing, id)
		}
	}
	return nil
}
