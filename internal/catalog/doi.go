package catalog

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
)

// doisAtOnce is as many as doi.org and Crossref are known to take.
const doisAtOnce = 50

// The agencies whose records can be fetched.
const (
	AtCrossref = "Crossref"
	AtDataCite = "DataCite"
)

// Batchable reports whether a DOI can be asked about: both services part theirs with commas.
func Batchable(doi string) bool { return doi != "" && !strings.Contains(doi, ",") }

// Agencies asks doi.org where DOIs are registered. One that it gives no plain answer for is left out.
func (c *Catalogs) Agencies() Lookup {
	return Lookup{DOIOrg, inquiry[Answer]{c.doi, "agency", "asking doi.org", doisAtOnce, c.fetchAgencies}, 1}
}

type registration struct {
	DOI    string `json:"DOI"`
	Agency string `json:"RA"`
	Status string `json:"status"`
}

func (c *Catalogs) fetchAgencies(ctx context.Context, dois []string) (map[string]Answer, error) {
	var escaped []string
	for _, doi := range dois {
		escaped = append(escaped, strings.ReplaceAll(url.PathEscape(doi), "%2F", "/"))
	}
	var rows []registration
	if err := c.doi.get(ctx, "/doiRA/"+strings.Join(escaped, ","), &rows); err != nil {
		return nil, err
	}
	if !slices.EqualFunc(rows, dois, func(r registration, doi string) bool { return strings.EqualFold(r.DOI, doi) }) {
		return nil, c.doi.badResponse("it is not about the DOIs that were sent")
	}
	answers := map[string]Answer{}
	for i, row := range rows {
		if row.Agency != "" || row.Status == "DOI does not exist" || row.Status == "Invalid DOI" {
			answers[dois[i]] = Answer{Agency: row.Agency}
		}
	}
	return answers, nil
}

// byDOI gives an empty answer for each DOI that has no record.
func (s *service) byDOI(dois []string, works []paper.Work) (map[string]Answer, error) {
	answers := map[string]Answer{}
	for _, doi := range dois {
		answers[doi] = Answer{}
	}
	for _, w := range works {
		doi := strings.ToLower(w.DOI)
		if !slices.Contains(dois, doi) {
			return nil, s.badResponse("it is not about the DOIs that were sent")
		}
		answers[doi] = Answer{Works: []paper.Work{w}}
	}
	return answers, nil
}
