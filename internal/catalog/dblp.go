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

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/work"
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
func (c *Catalogs) ByOpening(ctx context.Context, titles []string, like Likeness, answered Answered) error {
	return c.dblp.ask(ctx, inquiry{"opening", "asking dblp", titlesAtOnce, c.fetchTitles(openingBranches, like)}, titles, answered)
}

// ByWords asks dblp for the works whose titles have most of the words of these.
func (c *Catalogs) ByWords(ctx context.Context, titles []string, like Likeness, answered Answered) error {
	return c.dblp.ask(ctx, inquiry{"words", "searching dblp", titlesAtOnce, c.fetchTitles(wordBranches, like)}, titles, answered)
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
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.dblp.base, strings.NewReader(url.Values{"query": {query}}.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "application/sparql-results+json")
	var answer struct {
		Results struct {
			Rows []row `json:"bindings"`
		} `json:"results"`
		Meta struct {
			Total int `json:"result-size-total"`
		} `json:"meta"`
	}
	if err := c.dblp.send(request, &answer); err != nil {
		return nil, err
	}
	if len(answer.Results.Rows) < answer.Meta.Total {
		return nil, c.dblp.garbled("it lacks rows that it counts")
	}
	return answer.Results.Rows, nil
}

// rowsOf returns each branch's rows. Even with no branch it sends the known title.
func (c *Catalogs) rowsOf(ctx context.Context, branches []string, of brancher) (map[string][]row, error) {
	found := map[string][]row{}
	for from := 0; from == 0 || from < len(branches); from += branchesAtOnce {
		sent := slices.Concat(branches[from:min(from+branchesAtOnce, len(branches))], of(knownTitle)[:1])
		rows, err := c.query(ctx, titleQuery(sent))
		if err != nil {
			return nil, err
		}
		isSound := false
		for _, r := range rows {
			if i := r.number("i"); i == len(sent)-1 {
				isSound = isSound || strings.Contains(strings.ToLower(r["t"].Value), "attention")
			} else if i >= 0 && i < len(sent) {
				found[sent[i]] = append(found[sent[i]], r)
			}
		}
		if !isSound {
			return nil, c.dblp.garbled("it lacks a title that dblp is known to have")
		}
	}
	return found, nil
}

var recordAddress = lazyregexp.New(`^https://dblp\.org/rec/[\w/.+=-]+$`)

func (c *Catalogs) fetchTitles(of brancher, like Likeness) fetcher {
	return func(ctx context.Context, titles []string) (map[string]Answer, error) {
		var branches []string
		for _, title := range titles {
			branches = append(branches, of(title)...)
		}
		rows, err := c.rowsOf(ctx, slices.Compact(slices.Sorted(slices.Values(branches))), of)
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
	records := map[string]work.Work{}
	for batch := range slices.Chunk(pubs, recordsAtOnce) {
		rows, err := c.query(ctx, recordQuery(batch))
		if err != nil {
			return err
		}
		if len(rows) == 0 {
			return c.dblp.garbled("it has no record for titles that it listed")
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
func recordsIn(rows []row) map[string]work.Work {
	slices.SortStableFunc(rows, func(a, b row) int { return a.number("ord") - b.number("ord") })
	records, lastAuthor := map[string]work.Work{}, map[string]int{}
	for _, r := range rows {
		pub := r["pub"].Value
		w, known := records[pub]
		if !known {
			w = work.Work{
				Title:  strings.TrimSuffix(plain(r["title"].Value), "."),
				Venue:  plain(r["venue"].Value),
				Year:   r.number("year"),
				URL:    pub,
				Source: DBLP,
				Kind:   kindAt(pub, r["venue"].Value),
			}
		}
		doi := strings.TrimPrefix(r["doi"].Value, "https://doi.org/")
		if w.Kind == work.Preprint || !strings.HasPrefix(doi, "10.48550/") {
			w.DOI = cmp.Or(w.DOI, doi)
		}
		if !known || r.number("ord") > lastAuthor[pub] {
			w.Authors = append(w.Authors, namesakeNumber.ReplaceAllString(plain(r["name"].Value), ""))
		}
		records[pub], lastAuthor[pub] = w, r.number("ord")
	}
	return records
}

// kindAt allows for the early papers of ICLR, which are filed among the preprints.
func kindAt(pub, venue string) work.Kind {
	switch {
	case venue == "CoRR":
		return work.Preprint
	case strings.Contains(pub, "/rec/conf/"), strings.Contains(pub, "/rec/journals/corr/"):
		return work.Conference
	case strings.Contains(pub, "/rec/journals/"):
		return work.Journal
	}
	return work.Book
}
