package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	citersAtOnce = 1000
	// MostCiters is as far as the service pages.
	MostCiters  = 9999
	citerFields = impactFields + ",title,year,authors,externalIds"
)

// Citer is a paper that cites another. Its text is fit to print.
type Citer struct {
	ID      string   `json:"id"` // on arXiv, without a version; "" if it is not there
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	Year    int      `json:"year"`
	DOI     string   `json:"doi"`
	Impact
}

// Citing is the first of the papers that cite one. The service gives the newest
// first and cannot sort, so these are the most cited of the pages that were fetched.
type Citing struct {
	Papers []Citer
	Total  int
	More   bool // a higher limit would give more
	Notes  []string
}

// Citing lists up to limit papers. It takes one request if they fit a page, and fails only if it has none to give.
func (c *Catalogs) Citing(ctx context.Context, id arxiv.ID, limit int) (Citing, error) {
	if limit < 1 || limit > MostCiters {
		return Citing{}, fault.Inputf("the limit must be from 1 to %s", words.Number(MostCiters))
	}
	if scholarName(id) == "" {
		return Citing{}, fault.Inputf("%s has no arXiv id or DOI, by which %s could find it: add its entry again with a DOI", id, Scholar)
	}
	var all Citing
	pages, hasMore := 0, true
	for hasMore && len(all.Papers) < limit && pages*citersAtOnce < MostCiters {
		page, err := c.citingPage(ctx, id, pages*citersAtOnce)
		if pages > 0 && arxiv.Unavailable(err) {
			all.Notes = append(all.Notes, fmt.Sprintf("The rest could not be listed: %v.", err))
			break
		}
		if err != nil {
			return Citing{}, err
		}
		all.Papers = append(all.Papers, page.Citers...)
		hasMore = page.Partial
		pages++
	}
	slices.SortStableFunc(all.Papers, func(a, b Citer) int { return cmp.Compare(b.Citations, a.Citations) })
	all.Total = len(all.Papers)
	all.More = all.Total > limit || hasMore && pages*citersAtOnce < MostCiters
	all.Papers = all.Papers[:min(all.Total, limit)]
	if hasMore {
		all.Notes = append(all.Notes, fmt.Sprintf("These are the most cited of only the newest %s, since %s cannot sort; older papers may be cited far more.",
			words.Number(all.Total), Scholar))
		return all, c.countAll(ctx, id, &all)
	}
	return all, nil
}

// countAll asks for the total, which no page gives.
func (c *Catalogs) countAll(ctx context.Context, id arxiv.ID, all *Citing) error {
	impacts, err := c.Impacts(ctx, []string{id.Base})
	if impact := impacts[id.Base]; impact != nil {
		all.Total = max(all.Total, impact.Citations)
		return nil
	}
	all.Notes = append(all.Notes, fmt.Sprintf("There are more than %s; the exact number could not be had.", words.Number(all.Total)))
	if arxiv.Unavailable(err) {
		return nil
	}
	return err
}

func (c *Catalogs) citingPage(ctx context.Context, id arxiv.ID, offset int) (Answer, error) {
	question := id.Base + " " + strconv.Itoa(offset)
	fetch := func(ctx context.Context, _ []string) (map[string]Answer, error) {
		a, err := c.fetchCiters(ctx, id, offset)
		return map[string]Answer{question: a}, err
	}
	answers, err := inquiry[Answer]{c.scholar, "citing", "asking " + Scholar, 1, fetch}.All(ctx, question)
	return answers[question], err
}

func (c *Catalogs) fetchCiters(ctx context.Context, id arxiv.ID, offset int) (Answer, error) {
	var page struct {
		Next *int `json:"next"`
		Data []struct {
			Paper *scholarPaper `json:"citingPaper"`
		} `json:"data"`
	}
	limit := min(citersAtOnce, MostCiters-offset)
	path := fmt.Sprintf("/paper/%s/citations?fields=%s&offset=%d&limit=%d", (&url.URL{Path: "/" + scholarName(id)}).EscapedPath()[1:], citerFields, offset, limit)
	err := c.askScholar(ctx, path, nil, &page)
	switch {
	case errors.Is(err, errUnknownToScholar):
		return Answer{}, arxiv.Errorf(arxiv.CodeNotFound, "%s has no paper %s; check the id, or try later if it is new", Scholar, id.Base)
	case err != nil:
		return Answer{}, err
	case page.Data == nil:
		return Answer{}, arxiv.Errorf(arxiv.CodeParse, "%s withholds the list for %s, which does not mean that nothing cites it", Scholar, id.Base)
	}
	a := Answer{Partial: page.Next != nil}
	for _, row := range page.Data {
		if row.Paper != nil {
			a.Citers = append(a.Citers, row.Paper.citer())
		}
	}
	return a, nil
}

func (p scholarPaper) citer() Citer {
	id, _ := arxiv.ParseID(p.ExternalIDs.Arxiv)
	c := Citer{ID: id.Base, Title: words.Clean(p.Title), Authors: []string{}, Year: p.Year, Impact: p.impact()}
	if doi := words.Clean(p.ExternalIDs.DOI); !strings.HasPrefix(doi, "10.48550/") { // arXiv's own says nothing new
		c.DOI = doi
	}
	for _, author := range p.Authors {
		c.Authors = append(c.Authors, words.Clean(author.Name))
	}
	return c
}
