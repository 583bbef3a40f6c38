package catalog

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

const (
	// titlesAtOnce share their requests for records.
	titlesAtOnce   = 30
	branchesAtOnce = 15
	recordsAtOnce  = 100
	recordsOfTitle = 8
)

// Likeness says how like a cited title a listed one is, from 0, for one that is not worth fetching, to 1.
type Likeness func(cited, listed string) float64

// ByOpening asks dblp for the works whose titles start as these do.
func (c *Catalogs) ByOpening(like Likeness) Lookup {
	return Lookup{DBLP, inquiry[Answer]{c.dblp, "start", "asking dblp", titlesAtOnce, c.fetchTitles(openingBranches, like)}, 3}
}

// ByWords asks dblp for the works whose titles have most of the words of these.
func (c *Catalogs) ByWords(like Likeness) Lookup {
	return Lookup{DBLP, inquiry[Answer]{c.dblp, "terms", "searching dblp", titlesAtOnce, c.fetchTitles(wordBranches, like)}, 9}
}

// row is one solution of a query. A variable that is unbound is missing.
type row map[string]struct {
	Value string `json:"value"`
}

func (r row) number(name string) int {
	n, _ := strconv.Atoi(r[name].Value)
	return n
}

func (c *Catalogs) query(ctx context.Context, query string) ([]row, error) {
	request := pace.Request{
		URL:    c.dblp.base,
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
		Body:   []byte(url.Values{"query": {query}}.Encode()),
	}
	var answer struct {
		Results struct {
			Rows []row `json:"bindings"`
		} `json:"results"`
		Meta struct {
			Total int `json:"result-size-total"`
		} `json:"meta"`
	}
	if err := c.dblp.send(ctx, request, &answer); err != nil {
		return nil, err
	}
	if len(answer.Results.Rows) < answer.Meta.Total {
		return nil, c.dblp.badResponse("it lacks rows that it counts")
	}
	return answer.Results.Rows, nil
}

// branchRows are cached for a while, since a batch of titles takes many
// requests, and a run that is cut short must not start it again.
type branchRows []row

func (branchRows) lifetime() time.Duration { return time.Hour }

// askBranches returns each branch's rows. It adds the known title, and fails if that is not found.
func (c *Catalogs) askBranches(ctx context.Context, branches []string, of brancher) (map[string]branchRows, error) {
	rows, err := c.query(ctx, titleQuery(slices.Concat(branches, of(knownTitle)[:1])))
	if err != nil {
		return nil, err
	}
	found := map[int][]row{}
	for _, r := range rows {
		found[r.number("i")] = append(found[r.number("i")], r)
	}
	isKnown := func(r row) bool { return strings.Contains(strings.ToLower(r["t"].Value), "attention") }
	if !slices.ContainsFunc(found[len(branches)], isKnown) {
		return nil, c.dblp.badResponse("it lacks a title that dblp is known to have")
	}
	byBranch := map[string]branchRows{}
	for i, branch := range branches {
		byBranch[branch] = found[i]
	}
	return byBranch, nil
}

var recordAddress = lazyregexp.New(`^https://dblp\.org/rec/[\w/.+=-]+$`)

func (c *Catalogs) fetchTitles(of brancher, like Likeness) fetcher[Answer] {
	fetchRows := func(ctx context.Context, branches []string) (map[string]branchRows, error) {
		return c.askBranches(ctx, branches, of)
	}
	return func(ctx context.Context, titles []string) (map[string]Answer, error) {
		var branches []string
		for _, title := range titles {
			branches = append(branches, of(title)...)
		}
		rows, err := inquiry[branchRows]{c.dblp, "rows", "", branchesAtOnce, fetchRows}.All(ctx, branches...)
		if err != nil {
			return nil, err
		}
		answers, wanted := map[string]Answer{}, map[string][]string{}
		for _, title := range titles {
			likeness, partial := map[string]float64{}, true
			for _, branch := range of(title) {
				partial = partial && len(rows[branch]) >= rowsInBranch
				for _, r := range rows[branch] {
					if score := like(title, r["t"].Value); score > 0 && recordAddress.MatchString(r["pub"].Value) {
						likeness[r["pub"].Value] = score
					}
				}
			}
			pubs := slices.SortedFunc(maps.Keys(likeness), func(a, b string) int { return cmp.Or(cmp.Compare(likeness[b], likeness[a]), cmp.Compare(a, b)) })
			wanted[title] = pubs[:min(len(pubs), recordsOfTitle)]
			answers[title] = Answer{Partial: partial || len(pubs) > recordsOfTitle && likeness[pubs[recordsOfTitle]] == 1}
		}
		return answers, c.addRecords(ctx, answers, wanted)
	}
}

func (c *Catalogs) addRecords(ctx context.Context, answers map[string]Answer, wanted map[string][]string) error {
	pubs := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(wanted))...))))
	records := map[string]paper.Work{}
	for batch := range slices.Chunk(pubs, recordsAtOnce) {
		rows, err := c.query(ctx, recordQuery(batch))
		if err != nil {
			return err
		}
		if len(rows) == 0 {
			return c.dblp.badResponse("it has no record for titles that it listed")
		}
		maps.Copy(records, recordsIn(rows))
	}
	for title, pubs := range wanted {
		a := answers[title]
		for _, pub := range pubs {
			if record, found := records[pub]; found {
				a.Works = append(a.Works, record)
			} else {
				a.Partial = true // it has no authors, as a volume has none
			}
		}
		answers[title] = a
	}
	return nil
}

// namesakeNumber tells people of one name apart.
var namesakeNumber = lazyregexp.New(` \d{4}$`)

// recordsIn joins the rows of each record. A second DOI or venue repeats them all.
func recordsIn(rows []row) map[string]paper.Work {
	slices.SortStableFunc(rows, func(a, b row) int { return a.number("ord") - b.number("ord") })
	records, lastAuthor := map[string]paper.Work{}, map[string]int{}
	for _, r := range rows {
		pub := r["pub"].Value
		w, known := records[pub]
		if !known {
			w = paper.Work{
				Title:  strings.TrimSuffix(plain(r["title"].Value), "."),
				Venue:  plain(r["venue"].Value),
				Year:   r.number("year"),
				URL:    pub,
				Source: DBLP,
				Kind:   kindAt(pub, r["venue"].Value),
				Location: paper.Location{
					Volume: plain(cmp.Or(r["volume"].Value, r["seriesVolume"].Value)),
					Issue:  plain(r["issue"].Value),
					Pages:  plain(r["pages"].Value),
				},
			}
		}
		doi := strings.TrimPrefix(r["doi"].Value, "https://doi.org/")
		if w.Kind == paper.Preprint || !strings.HasPrefix(doi, "10.48550/") {
			w.DOI = cmp.Or(w.DOI, doi)
		}
		if !known || r.number("ord") > lastAuthor[pub] {
			w.Authors = append(w.Authors, namesakeNumber.ReplaceAllString(plain(r["name"].Value), ""))
		}
		records[pub], lastAuthor[pub] = w, r.number("ord")
	}
	return records
}

// kindAt returns a record's kind by its address and venue. The early papers of ICLR are filed among the preprints.
func kindAt(pub, venue string) paper.WorkKind {
	switch {
	case venue == "CoRR":
		return paper.Preprint
	case strings.Contains(pub, "/rec/conf/"), strings.Contains(pub, "/rec/journals/corr/"):
		return paper.Conference
	case strings.Contains(pub, "/rec/journals/"):
		return paper.Journal
	}
	return paper.Book
}
