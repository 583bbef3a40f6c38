package standin

import (
	"cmp"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

const (
	defaultPageSize = 10
	resultWindow    = 10000
)

// An item of id_list passes the format check if it holds an id anywhere.
var holdsAnID = lazyregexp.New(`\d{4}\.\d{4,5}|[A-Za-z]/\d{7}`)

// query is a checked request to /api/query.
type query struct {
	text        string // as rewritten
	tree        *node  // nil when there are only ids
	ids         []string
	start, size int
	sortBy      string
	ascending   bool
}

func (s *Server) serveQuery(form url.Values, fault Fault, now time.Time) response {
	q, refused := readQuery(form)
	if refused != nil {
		return refused.feed(now)
	}
	if !q.inWindow() {
		return internalError().feed(now)
	}
	if s.ignoreSort {
		q.sortBy, q.ascending = "relevance", false
	}
	hits, err := s.run(q)
	if err != nil {
		return internalError().feed(now)
	}
	if fault == EmptyFeed {
		hits = nil
	}
	page := hits[min(q.start, len(hits)):min(q.start+q.size, len(hits))]
	return resultFeed(q, thin(page, fault), len(hits), now)
}

func readQuery(form url.Values) (q query, refused *refusal) {
	q.start, refused = readCount(form, "start", 0)
	if refused != nil {
		return q, refused
	}
	q.size, refused = readCount(form, "max_results", defaultPageSize)
	if refused != nil {
		return q, refused
	}
	q.sortBy = cmp.Or(form.Get("sortBy"), "relevance")
	if !slices.Contains([]string{"relevance", "lastUpdatedDate", "submittedDate"}, q.sortBy) {
		return q, badParameter("sortBy must be in: relevance, lastUpdatedDate, submittedDate")
	}
	order := cmp.Or(form.Get("sortOrder"), "descending")
	q.ascending = order == "ascending"
	if !q.ascending && order != "descending" {
		return q, badParameter("sortOrder must be in: ascending, descending")
	}
	if list := form.Get("id_list"); list != "" {
		q.ids = strings.Split(list, ",")
	}
	for _, id := range q.ids {
		if !holdsAnID.MatchString(id) {
			return q, badParameter("incorrect id format for " + id)
		}
	}
	q.text = rewrite(form.Get("search_query"))
	if q.text == "" && q.ids == nil {
		return q, badParameter("either search_query or id_list must be given")
	}
	q.tree = parse(q.text)
	if q.tree == nil && q.text != "" {
		return q, &refusal{status: http.StatusBadRequest, message: "Invalid query string: '" + q.text + "'"}
	}
	return q, nil
}

func readCount(form url.Values, name string, absent int) (int, *refusal) {
	if !form.Has(name) {
		return absent, nil
	}
	n, err := strconv.Atoi(form.Get(name))
	if err != nil {
		return 0, badParameter(name + " must be an integer")
	}
	if n < 0 {
		return 0, badParameter(name + " must be non-negative")
	}
	return n, nil
}

// inWindow also rounds start to a page number, as arXiv does, which can refuse
// a last page that would fit.
func (q query) inWindow() bool {
	if q.size == 0 || q.start > resultWindow-q.size {
		return false
	}
	return int(math.RoundToEven(float64(q.start)/float64(q.size))) < resultWindow/q.size
}

// run returns every hit, in order.
func (s *Server) run(q query) ([]*record, error) {
	hits := s.listed(q.ids)
	var relevance scores
	if q.tree != nil {
		s.index.catchUp(s.store.records)
		run := search{store: &s.store, index: s.index, named: map[*record]bool{}}
		var err error
		relevance, err = run.evaluate(q.tree)
		if err != nil {
			return nil, err
		}
		if q.ids == nil {
			hits = slices.DeleteFunc(slices.Clone(s.store.records), func(r *record) bool { return !r.current && !run.named[r] })
		}
		hits = slices.DeleteFunc(hits, func(r *record) bool { return relevance[r.number] == 0 })
	}

	newest := func(a, b *record) int {
		if order := b.submitted.Compare(a.submitted); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(b.ID.Base, a.ID.Base), b.ID.Version-a.ID.Version)
	}
	switch {
	case q.sortBy == "submittedDate":
		slices.SortFunc(hits, newest)
	case q.sortBy == "lastUpdatedDate":
		slices.SortFunc(hits, func(a, b *record) int { return cmp.Or(revised(b.Paper).Compare(revised(a.Paper)), newest(a, b)) })
	case q.tree != nil:
		slices.SortFunc(hits, func(a, b *record) int {
			if order := cmp.Compare(relevance[b.number], relevance[a.number]); order != 0 {
				return order
			}
			return newest(a, b)
		})
	}
	if q.ascending {
		slices.Reverse(hits)
	}
	return hits, nil
}

// listed finds the records that ids name, once each. They come last first, so
// that a client which trusts the order always goes wrong.
func (s *Server) listed(ids []string) []*record {
	var found []*record
	seen := map[*record]bool{}
	for _, id := range slices.Backward(ids) {
		if r := s.store.lookup(id); r != nil && !seen[r] {
			found, seen[r] = append(found, r), true
		}
	}
	return found
}
