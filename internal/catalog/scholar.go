package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/text/words"
)

// Semantic Scholar asks to be named and linked wherever its data is shown.
const (
	Scholar     = "Semantic Scholar"
	ScholarSite = "https://www.semanticscholar.org"
)

// ImpactsAtOnce is the most papers that one request can ask about.
const ImpactsAtOnce = 500

const impactFields = "citationCount,venue"

// Impact is what Semantic Scholar has on a paper, all of whose versions it merges.
type Impact struct {
	Citations int    `json:"citations"`
	Venue     string `json:"venue"` // for a workshop, often its conference
	URL       string `json:"url"`   // of its page there; "" if it has none
}

// scholarPaper is a paper as the service sends it. Any field may be null.
type scholarPaper struct {
	PaperID       string `json:"paperId"`
	CitationCount *int   `json:"citationCount"`
	Venue         string `json:"venue"`
	Title         string `json:"title"`
	Year          int    `json:"year"`
	Authors       []struct {
		Name string `json:"name"`
	} `json:"authors"`
	ExternalIDs struct {
		Arxiv string `json:"ArXiv"`
		DOI   string `json:"DOI"`
	} `json:"externalIds"`
	References []scholarPaper `json:"references"` // nil if they are withheld
}

func (p scholarPaper) impact() Impact {
	impact := Impact{Venue: words.Clean(p.Venue)}
	if strings.EqualFold(strings.TrimSuffix(impact.Venue, ".org"), "arxiv") {
		impact.Venue = ""
	}
	if p.CitationCount != nil {
		impact.Citations = max(*p.CitationCount, 0)
	}
	if p.PaperID != "" {
		impact.URL = ScholarSite + "/paper/" + url.PathEscape(p.PaperID)
	}
	return impact
}

// Impacts takes ids without versions. A paper that the service lacks, or that has only its entry, is
// given as nil. After a failure, the answers that were stored come with the error.
func (c *Catalogs) Impacts(ctx context.Context, ids []string) (map[string]*Impact, error) {
	impacts := make(map[string]*Impact, len(ids))
	var known []string
	for _, id := range ids {
		if scholarName(arxiv.ID{Base: id}) == "" {
			impacts[id] = nil
		} else {
			known = append(known, id)
		}
	}
	answers, err := c.impacts().All(ctx, known...)
	for id, a := range answers {
		impacts[id] = a.Impact
	}
	return impacts, err
}

// KnownImpacts is Impacts from the stored answers alone. A paper on which there is none has no entry.
func (c *Catalogs) KnownImpacts(ctx context.Context, ids []string) (map[string]*Impact, error) {
	answers, err := c.impacts().known(ctx, ids)
	impacts := make(map[string]*Impact, len(answers))
	for id, a := range answers {
		impacts[id] = a.Impact
	}
	return impacts, err
}

func (c *Catalogs) impacts() inquiry[Answer] {
	return inquiry[Answer]{c.scholar, "impact", "asking " + Scholar, ImpactsAtOnce, c.fetchImpacts}
}

func (c *Catalogs) fetchImpacts(ctx context.Context, ids []string) (map[string]Answer, error) {
	papers, err := c.fetchBatch(ctx, ids, impactFields)
	return impactsOf(ids, papers), err
}

// fetchBatch returns a paper for each id, which is nil if the service lacks it.
func (c *Catalogs) fetchBatch(ctx context.Context, ids []string, fields string) ([]*scholarPaper, error) {
	var named []string
	for _, id := range ids {
		named = append(named, scholarName(arxiv.ID{Base: id}))
	}
	body, _ := json.Marshal(map[string][]string{"ids": named}) // plain text always encodes
	var papers []*scholarPaper
	err := c.askScholar(ctx, "/paper/batch?fields="+fields, body, &papers)
	switch {
	case errors.Is(err, errUnknownToScholar):
		papers = make([]*scholarPaper, len(ids))
	case err != nil:
		return nil, err
	case len(papers) != len(ids):
		return nil, c.scholar.badResponse("it is not about the papers that were sent")
	}
	return papers, nil
}

func impactsOf(ids []string, papers []*scholarPaper) map[string]Answer {
	answers := map[string]Answer{}
	for i, p := range papers {
		var a Answer
		if p != nil && p.CitationCount != nil {
			a.Impact = new(p.impact())
		}
		answers[ids[i]] = a
	}
	return answers
}

// ScholarProbe returns the probe for Semantic Scholar. It is not among Probes, since no verdict depends on this service.
func (c *Catalogs) ScholarProbe() Probe {
	return Probe{Name: Scholar, Ask: func(ctx context.Context) error {
		_, err := c.fetchImpacts(ctx, []string{"1706.03762"})
		return err
	}}
}

func (c *Catalogs) askScholar(ctx context.Context, path string, body []byte, answer any) error {
	s := c.scholar
	request := pace.Request{URL: s.base + path, Header: http.Header{}, Body: body}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	key := strings.TrimSpace(os.Getenv(s.config.ScholarKeyEnv))
	if key != "" && !s.config.Demo {
		request.Header.Set("X-Api-Key", key)
	}
	err := s.send(ctx, request, answer)
	if e, ok := errors.AsType[*arxiv.Error](err); ok && e.Code == arxiv.CodeRateLimited {
		wait := (e.RetryAfter + time.Second - 1).Truncate(time.Second)
		e.Message = Scholar + " is busy, as it often is; try again in " + max(wait, time.Second).String()
		if key == "" {
			e.Message += ", or ask it for an API key and set scholar_key_env"
		}
	}
	return err
}

var errUnknownToScholar = errors.New("no such paper is known to " + Scholar)

// scholarRejection turns a refusal into an error. It quotes nothing of the body, which might repeat the key.
func scholarRejection(status int, body []byte) error {
	var said struct {
		Error string `json:"error"`
	}
	_ = json.Unmarshal(body, &said) // a web page says nothing
	switch {
	case status == http.StatusNotFound && strings.HasPrefix(said.Error, "Paper with id"):
		return errUnknownToScholar
	case status == http.StatusBadRequest && strings.HasPrefix(said.Error, "No valid paper ids"):
		return errUnknownToScholar
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return arxiv.Errorf(arxiv.CodeHTTP, "%s refused the request (HTTP %d); if scholar_key_env is set, check the key", Scholar, status)
	}
	return nil
}

// scholarName returns the service's id for a paper, or "" if it has neither an arXiv id nor a DOI.
func scholarName(id arxiv.ID) string {
	switch {
	case id.IsArxiv():
		return "ARXIV:" + id.Base
	case id.DOI() != "":
		return "DOI:" + id.DOI()
	}
	return ""
}
