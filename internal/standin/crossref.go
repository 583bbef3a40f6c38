package standin

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// serveAgencies is doi.org. Its data is a sample, so it denies only a DOI
// whose prefix it has never seen; another that it lacks is at some other agency.
func (s *Server) serveAgencies(list string, fault Fault) response {
	c := s.catalogs()
	rows := []object{}
	for doi := range strings.SplitSeq(list, ",") {
		i, known := c.byDOI[strings.ToLower(doi)]
		switch {
		case known && c.all[i].Deposit != "":
			rows = append(rows, object{"DOI": doi, "RA": "DataCite"})
		case known:
			rows = append(rows, object{"DOI": doi, "RA": "Crossref"})
		case c.prefixes[prefixOf(doi)] && !strings.Contains(doi, `\`):
			rows = append(rows, object{"DOI": doi, "RA": "mEDRA"})
		default:
			rows = append(rows, object{"DOI": doi, "status": "DOI does not exist"})
		}
	}
	return jsonResponse(http.StatusOK, thin(rows, fault))
}

// serveCrossref is /works, with a filter of DOIs or a bibliographic query. The answer to the second is synthetic.
func (s *Server) serveCrossref(form url.Values, fault Fault) response {
	const defaultRows = 20
	c := s.catalogs()
	items := []object{}
	for filter := range strings.SplitSeq(form.Get("filter"), ",") {
		if i, known := c.byDOI[strings.ToLower(strings.TrimPrefix(filter, "doi:"))]; known && c.all[i].Deposit == "" {
			items = append(items, crossrefItem(c.all[i]))
		}
	}
	for n, i := range c.ranked(form.Get("query.bibliographic")) {
		if n == 0 {
			items = append(items, bogusCopy(c.all[i]))
		}
		items = append(items, crossrefItem(c.all[i]))
	}
	if fields := form.Get("select"); fields != "" && !strings.Contains(fields, "abstract") {
		for _, item := range items {
			delete(item, "abstract")
		}
	}
	rows, _ := strconv.Atoi(form.Get("rows"))
	page := thin(items[:min(len(items), cmp.Or(rows, defaultRows))], fault)
	return jsonResponse(http.StatusOK, object{"status": "ok", "message": object{"total-results": len(items), "items": page}})
}

// serveDataCite is /dois, with a list of ids.
func (s *Server) serveDataCite(form url.Values, fault Fault) response {
	c := s.catalogs()
	data := []object{}
	for doi := range strings.SplitSeq(strings.ToLower(form.Get("ids")), ",") {
		i, known := c.byDOI[doi]
		if !known || c.all[i].Deposit == "" {
			continue
		}
		var creators []object
		for _, name := range c.all[i].Authors {
			space := strings.LastIndexByte(name, ' ')
			creators = append(creators, object{"name": strings.TrimSuffix(name[space+1:]+", "+name[:max(space, 0)], ", ")})
		}
		data = append(data, object{"id": doi, "attributes": object{
			"doi":             doi,
			"titles":          []object{{"title": c.all[i].Title}},
			"creators":        creators,
			"descriptions":    []object{{"description": c.all[i].Abstract, "descriptionType": "Abstract"}},
			"publicationYear": c.all[i].Year,
			"types":           object{"resourceTypeGeneral": c.all[i].Deposit},
		}})
	}
	return jsonResponse(http.StatusOK, object{"data": thin(data, fault), "meta": object{"total": len(data)}})
}

// ranked returns the papers with a DOI that share the most words with a query.
func (c *catalogIndex) ranked(query string) []int32 {
	const most, common = 20, 20_000
	scores := map[int32]int{}
	for _, word := range words.Split(query) {
		if having := c.byWord[word]; len(having) < common {
			for _, i := range having {
				if c.all[i].DOI != "" && c.all[i].Venue != corr && c.all[i].Deposit == "" {
					scores[i]++
				}
			}
		}
	}
	found := slices.SortedFunc(maps.Keys(scores), func(a, b int32) int {
		return cmp.Or(scores[b]-scores[a], len(c.folded[a])-len(c.folded[b]), int(a-b))
	})
	return found[:min(len(found), most)]
}

func crossrefItem(p Published) object {
	item := object{
		"DOI":             strings.ToLower(p.DOI),
		"type":            "proceedings-article",
		"title":           []string{html.EscapeString(p.Title)},
		"container-title": []string{cmp.Or(p.Booktitle, fmt.Sprintf("Proceedings of %s %d", p.Venue, p.Year))},
		"issued":          object{"date-parts": [][]int{{p.Year}}},
	}
	if p.Abstract != "" {
		item["abstract"] = "<jats:title>Abstract</jats:title><jats:p>" + html.EscapeString(p.Abstract) + "</jats:p>"
	}
	if p.Pages != "" {
		item["volume"], item["page"] = p.Volume, p.Pages
	}
	if p.Update != "" {
		item["updated-by"] = []object{{"type": "correction"}, {"type": p.Update}}
	}
	title, subtitle, hasSubtitle := strings.Cut(html.EscapeString(p.Title), ": ")
	switch {
	case p.Retracted:
		item["title"], item["updated-by"] = []string{"RETRACTED: " + html.EscapeString(p.Title)}, []object{{"type": "retraction"}}
	case hasSubtitle && prefixOf(p.DOI) == "10.1145":
		item["title"], item["subtitle"] = []string{"<i>" + title + "</i>\n"}, []string{subtitle}
	}
	switch {
	case journals[p.Venue] != "", p.OutsideDBLP:
		item["type"], item["container-title"] = "journal-article", []string{cmp.Or(p.Booktitle, p.Venue)}
	case prefixOf(p.DOI) == "10.1007":
		item["type"], item["container-title"] = "book-chapter", []string{"Lecture Notes in Computer Science"}
	}
	var authors []object
	for _, name := range p.Authors {
		space := strings.LastIndexByte(name, ' ')
		authors = append(authors, object{"given": name[:max(space, 0)], "family": name[space+1:]})
	}
	item["author"] = authors
	return item
}

// bogusCopy is a paper posted again, years later, by someone else.
func bogusCopy(p Published) object {
	item := crossrefItem(p)
	item["DOI"], item["type"], item["container-title"] = "10.65215/copy", "posted-content", []string{}
	item["issued"] = object{"date-parts": [][]int{{p.Year + 8}}}
	return item
}
