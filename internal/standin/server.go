// Package standin is a local imitation of arXiv's query API, daily feeds and
// OAI-PMH service, and of the other catalogs. It keeps the real servers' traps, and can be told to fail
// as they do. It shares no query code with the client, so that a mistake in
// one is not hidden by the same mistake in the other.
package standin

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/papersift/papersift/arxiv"
)

const (
	maxRequestLine     = 4094
	defaultOAIPageSize = 1300
)

// Server serves /api/query, /rss/CATEGORY, /oai, /html/ID, /pdf/ID and the catalogs' paths.
// It is safe for concurrent use.
type Server struct {
	// Zotero is another program, so it shares neither the faults nor the count of requests.
	Zotero Zotero

	// Searches hold mu. Traffic has its own lock so that they do not delay the
	// noting of arrivals.
	mu          sync.Mutex
	store       store
	index       index
	now         func() time.Time
	oaiPageSize int
	ignoreSort  bool
	bodies      map[string][]byte // by their paths
	published   []Published
	citers      map[string][]Citer // by the cited id
	references  map[string][]Citer // by the citing id
	withheld    map[string]bool
	catalog     *catalogIndex // nil until it is needed

	traffic traffic
}

type traffic struct {
	sync.Mutex
	requests              []Request
	inFlight, maxInFlight int
	faults                []Fault
	always                Fault
	alwaysUnder           map[string]Fault // by the start of a path
	retryAfter            string
}

// Request is what the server noted about one request.
type Request struct {
	Path   string
	Query  url.Values // includes the fields of a form POST
	Header http.Header
	At     time.Time // arrival, by the real clock
}

// New returns a server holding papers, as if by Add.
func New(papers []arxiv.Paper) *Server {
	s := &Server{
		store:       store{versions: make(map[string][]*record, len(papers))},
		index:       newIndex(),
		now:         time.Now,
		oaiPageSize: defaultOAIPageSize,
		bodies:      map[string][]byte{},
		citers:      map[string][]Citer{},
		references:  map[string][]Citer{},
		withheld:    map[string]bool{},
		traffic:     traffic{alwaysUnder: map[string]Fault{}},
	}
	s.Add(papers...)
	return s
}

// Add publishes papers, each announced on the UTC day of Updated, or of
// Submitted if that is zero. Each version of a paper is its own element, and
// the highest is current. Version 0 is served as v1. A version that the server
// already holds is replaced.
func (s *Server) Add(papers ...arxiv.Paper) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range papers {
		s.store.put(p, dateOf(revised(p).UTC()))
	}
}

// Announce is Add for papers announced on the calendar date of day, whenever
// they were submitted. Announcing a version again with more categories makes
// a late cross-list. The day decides only what the daily feeds and OAI-PMH
// list: searches find the papers at once.
func (s *Server) Announce(day time.Time, papers ...arxiv.Paper) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range papers {
		s.store.put(p, dateOf(day))
	}
}

// BuildIndex does now the work that would otherwise delay the first search,
// which takes seconds for a hundred thousand papers.
func (s *Server) BuildIndex() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.index.catchUp(s.store.records)
}

// SetClock replaces the clock that dates responses, picks the daily feed and
// expires resumption tokens.
func (s *Server) SetClock(now func() time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now = now
}

// SetOAIPageSize sets the number of records on an OAI-PMH page, at least 1.
func (s *Server) SetOAIPageSize(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.oaiPageSize = max(n, 1)
}

// IgnoreSort makes searches come by relevance whatever they ask for, as arXiv's did in November 2025.
func (s *Server) IgnoreSort() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ignoreSort = true
}

// Requests returns every request so far, in order of arrival.
func (s *Server) Requests() []Request {
	s.traffic.Lock()
	defer s.traffic.Unlock()
	return slices.Clone(s.traffic.requests)
}

// MaxInFlight is the most requests that have awaited an answer at one time.
func (s *Server) MaxInFlight() int {
	s.traffic.Lock()
	defer s.traffic.Unlock()
	return s.traffic.maxInFlight
}

// ServeHTTP answers one request, with the next fault if one is due.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, ZoteroPath+"/") {
		http.StripPrefix(ZoteroPath, &s.Zotero).ServeHTTP(w, r)
		return
	}
	at := time.Now()
	_ = r.ParseForm() // pairs that cannot be decoded count as absent
	fault, retryAfter := s.traffic.arrive(Request{Path: r.URL.Path, Query: r.Form, Header: r.Header.Clone(), At: at})
	leave := sync.OnceFunc(s.traffic.leave)
	defer leave()

	resp := s.respond(r, fault)
	if retryAfter != "" && (resp.status == http.StatusTooManyRequests || resp.status == http.StatusServiceUnavailable) {
		w.Header().Set("Retry-After", retryAfter)
	}
	switch fault {
	case Stall:
		<-r.Context().Done()
	case Trickle:
		resp.sendWithoutEnd(r.Context(), w, 1, 20*time.Millisecond)
	case Endless:
		resp.sendWithoutEnd(r.Context(), w, 32<<10, 0)
	case Reset:
		leave()
		hangUp(w)
	default:
		// A client can have read the answer and asked again before Write returns.
		leave()
		resp.send(w)
	}
}

func (s *Server) respond(r *http.Request, fault Fault) response {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	switch resp, isCanned := canned[fault]; {
	case isCanned:
		return resp
	case fault == BadRequest:
		return refusal{status: http.StatusBadRequest, message: "Invalid query string"}.feed(now)
	case fault == ServerError:
		return internalError().feed(now)
	}
	resp := s.route(r, fault, now)
	if fault == Truncated {
		resp.body = resp.body[:len(resp.body)/2]
	}
	return resp
}

func (s *Server) route(r *http.Request, fault Fault, now time.Time) response {
	switch path := r.URL.Path; {
	case len(r.Method+" "+r.URL.RequestURI()+" HTTP/1.1") > maxRequestLine:
		return htmlPage(http.StatusBadRequest, "Bad Request", "The request line is too long.")
	case path == "/api/query":
		return s.serveQuery(r.URL.Query(), fault, now)
	case strings.HasPrefix(path, "/rss/"):
		return s.serveRSS(strings.TrimPrefix(path, "/rss/"), fault, now)
	case strings.HasPrefix(path, "/html/"), strings.HasPrefix(path, "/pdf/"):
		return s.serveBody(strings.Split(path, "/")[1], path)
	case strings.HasPrefix(path, DOIPath+"/doiRA/"):
		return s.serveAgencies(strings.TrimPrefix(path, DOIPath+"/doiRA/"), fault)
	case path == CrossrefPath+"/works":
		return s.serveCrossref(r.Form, fault)
	case path == DataCitePath+"/dois":
		return s.serveDataCite(r.Form, fault)
	case path == DBLPPath:
		return s.serveDBLP(r.Form.Get("query"), fault)
	case strings.HasPrefix(path, ScholarPath+"/paper/"):
		return s.serveScholar(r, fault)
	case path == "/oai":
		return s.serveOAI(r.Form, fault, now)
	}
	return htmlPage(http.StatusNotFound, "Not Found", "There is nothing at this address.")
}

func (t *traffic) arrive(r Request) (fault Fault, retryAfter string) {
	t.Lock()
	defer t.Unlock()
	t.requests = append(t.requests, r)
	t.inFlight++
	t.maxInFlight = max(t.maxInFlight, t.inFlight)
	fault = t.always
	for path, its := range t.alwaysUnder {
		if strings.HasPrefix(r.Path, path) {
			fault = its
		}
	}
	if len(t.faults) > 0 {
		fault, t.faults = t.faults[0], t.faults[1:]
	}
	return fault, t.retryAfter
}

func (t *traffic) leave() {
	t.Lock()
	defer t.Unlock()
	t.inFlight--
}
