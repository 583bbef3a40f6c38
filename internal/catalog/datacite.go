package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/paper"
)

// Deposits asks DataCite for the records of DOIs in lower case.
func (c *Catalogs) Deposits() Lookup {
	return Lookup{DataCite, inquiry[Answer]{c.datacite, "record", "asking DataCite", doisAtOnce, c.fetchDeposits}, 1}
}

func (c *Catalogs) fetchDeposits(ctx context.Context, dois []string) (map[string]Answer, error) {
	query := url.Values{
		"ids":          {strings.Join(dois, ",")},
		"fields[dois]": {"doi,titles,creators,publicationYear,types,descriptions"},
		"page[size]":   {strconv.Itoa(len(dois))},
	}
	var list struct {
		Data []struct {
			Attributes dataciteItem `json:"attributes"`
		} `json:"data"`
		Meta struct {
			Total *int `json:"total"`
		} `json:"meta"`
	}
	if err := c.datacite.get(ctx, "/dois?"+query.Encode(), &list); err != nil {
		return nil, err
	}
	if total := list.Meta.Total; total == nil || len(list.Data) < *total {
		return nil, c.datacite.badResponse("it lacks records that it counts")
	}
	var works []paper.Work
	for _, item := range list.Data {
		if w := item.Attributes.work(); w.Title != "" {
			works = append(works, w)
		}
	}
	return c.datacite.byDOI(dois, works)
}

type dataciteItem struct {
	DOI    string `json:"doi"`
	Titles []struct {
		Title string `json:"title"`
		Type  string `json:"titleType"`
	} `json:"titles"`
	Creators []struct {
		Given  string `json:"givenName"`
		Family string `json:"familyName"`
		Name   string `json:"name"`
	} `json:"creators"`
	Descriptions []struct {
		Text string `json:"description"`
		Type string `json:"descriptionType"`
	} `json:"descriptions"`
	Year  json.Number `json:"publicationYear"` // some records have it in quotes
	Types struct {
		General string `json:"resourceTypeGeneral"`
	} `json:"types"`
}

// work converts a record. It has no venue, since DataCite names only who holds the file.
func (item dataciteItem) work() paper.Work {
	year, _ := item.Year.Int64()
	w := paper.Work{
		Authors: []string{},
		Year:    int(year),
		DOI:     item.DOI,
		URL:     "https://doi.org/" + item.DOI,
		Source:  DataCite,
		Kind:    paper.Posted,
	}
	if item.Types.General == "Software" || item.Types.General == "Dataset" {
		w.Kind = paper.Deposit
	}
	for _, title := range item.Titles {
		if w.Title == "" {
			w.Title = plain(title.Title)
		} else if title.Type == "Subtitle" {
			w.Title += ": " + plain(title.Title)
		}
	}
	for _, d := range item.Descriptions {
		if d.Type == "Abstract" && w.Summary == "" {
			w.Summary = summary(d.Text)
		}
	}
	for _, c := range item.Creators {
		family, given, _ := strings.Cut(c.Name, ", ")
		if name := cmp.Or(plain(c.Given+" "+c.Family), plain(given+" "+family)); name != "" {
			w.Authors = append(w.Authors, name)
		}
	}
	return w
}
