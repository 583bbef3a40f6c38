package standin

import (
	"cmp"
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// Semantic Scholar's limits.
const (
	scholarBatch  = 500
	scholarPage   = 1000
	scholarWindow = 10_000
	scholarLinks  = 9999
)

const referencesField = "references.externalIds"

var scholarFields = []string{"title", "year", "venue", "authors", "externalIds", "citationCount", referencesField}

// serveScholar answers a batch and a page of citations. With EmptyPage, a page's data is null.
func (s *Server) serveScholar(r *http.Request, fault Fault) response {
	fields := strings.Split(cmp.Or(r.Form.Get("fields"), "title"), ",")
	for _, field := range fields {
		if !slices.Contains(scholarFields, field) {
			return scholarError(http.StatusBadRequest, "Unrecognized or unsupported fields: [%s]", field)
		}
	}
	path := strings.TrimPrefix(r.URL.Path, ScholarPath+"/paper/")
	if path == "batch" && r.Method == http.MethodPost {
		return s.serveScholarBatch(r, fields, fault)
	}
	name, wantsCiters := strings.CutSuffix(path, "/citations")
	cited := s.scholarRecord(name)
	if cited == nil || !wantsCiters {
		return scholarError(http.StatusNotFound, "Paper with id %s not found", name)
	}
	return s.serveCiters(s.citers[cited.ID.Base], r.Form, fields, fault)
}

func scholarError(status int, format string, args ...any) response {
	return jsonResponse(status, object{"error": fmt.Sprintf(format, args...)})
}

// scholarRecord finds nothing for an id with a version.
func (s *Server) scholarRecord(name string) *record {
	id, isArxiv := strings.CutPrefix(name, "ARXIV:")
	versions := s.store.versions[id]
	if !isArxiv || len(versions) == 0 {
		return nil
	}
	return versions[len(versions)-1]
}

func (s *Server) serveScholarBatch(r *http.Request, fields []string, fault Fault) response {
	var asked struct {
		IDs []string `json:"ids"`
	}
	if json.NewDecoder(r.Body).Decode(&asked) != nil || len(asked.IDs) > scholarBatch {
		return scholarError(http.StatusBadRequest, "Send at most %d ids, as JSON", scholarBatch)
	}
	papers := make([]object, len(asked.IDs))
	for i, name := range asked.IDs {
		if found := s.scholarRecord(name); found != nil {
			papers[i] = s.scholarPaper(Citer{ID: found.ID.Base}, fields)
		}
	}
	if slices.Contains(fields, referencesField) {
		s.addReferences(asked.IDs, papers)
	}
	if !slices.ContainsFunc(papers, func(p object) bool { return p != nil }) {
		return scholarError(http.StatusBadRequest, "No valid paper ids given")
	}
	return jsonResponse(http.StatusOK, thin(papers, fault))
}

// addReferences cuts the lists short at the limit. What the real service does there has not been seen.
func (s *Server) addReferences(names []string, papers []object) {
	references := s.referencesOf(names)
	room := scholarLinks
	for i, p := range papers {
		if p == nil {
			continue
		}
		delete(p, referencesField)
		p["references"] = nil
		if id := strings.TrimPrefix(names[i], "ARXIV:"); !s.withheld[id] {
			rows := []object{}
			for _, work := range references[id][:min(len(references[id]), room)] {
				rows = append(rows, s.scholarPaper(work, []string{"externalIds"}))
			}
			p["references"], room = rows, room-len(rows)
		}
	}
}

func (s *Server) serveCiters(citers []Citer, form url.Values, fields []string, fault Fault) response {
	offset, _ := strconv.Atoi(form.Get("offset"))
	limit, _ := strconv.Atoi(cmp.Or(form.Get("limit"), "100"))
	if offset < 0 || limit < 1 || limit > scholarPage || offset+limit >= scholarWindow {
		return scholarError(http.StatusBadRequest, "Unacceptable query params: [offset, limit]")
	}
	end := min(offset+limit, len(citers))
	rows := []object{}
	for _, citer := range citers[min(offset, end):end] {
		rows = append(rows, object{"citingPaper": s.scholarPaper(citer, fields)})
	}
	page := object{"offset": offset, "data": thin(rows, fault)}
	if end < len(citers) {
		page["next"] = end
	}
	return jsonResponse(http.StatusOK, page)
}

// scholarPaper shortens given names. A citer with only a title has null for all else.
func (s *Server) scholarPaper(c Citer, fields []string) object {
	all := object{"title": c.Title}
	ids := object{"DOI": c.DOI}
	if r := s.scholarRecord("ARXIV:" + c.ID); r != nil {
		c.Published = Published{Title: r.Title, Authors: r.Authors, Venue: s.scholarVenue(r.Title), Year: r.submitted.Year()}
		ids = object{"ArXiv": c.ID, "DOI": r.ID.DOI()}
	}
	if c.Year > 0 {
		authors := []object{}
		for _, name := range c.Authors {
			if given, rest, ok := strings.Cut(name, " "); ok && given != "" {
				name = string([]rune(given)[0]) + ". " + rest
			}
			authors = append(authors, object{"name": name})
		}
		ids["CorpusId"] = len(c.Title) // a number among the strings
		all = object{
			"paperId":       fmt.Sprintf("%x", sha1.Sum([]byte(c.ID+c.Title))),
			"title":         c.Title,
			"year":          c.Year,
			"venue":         c.Venue,
			"authors":       authors,
			"externalIds":   ids,
			"citationCount": len(s.citers[c.ID]),
		}
	}
	chosen := object{"paperId": all["paperId"]}
	for _, field := range fields {
		chosen[field] = all[field]
	}
	return chosen
}

// scholarVenue gives a workshop's paper the main venue, and a preprint arXiv's name.
func (s *Server) scholarVenue(title string) string {
	c := s.catalogs()
	folded := words.Fold(dblpTitle(Published{Title: title}))
	at, _ := slices.BinarySearch(c.folded, folded)
	for ; at < len(c.folded) && c.folded[at] == folded; at++ {
		if venue := c.all[at].Venue; venue != corr {
			return strings.TrimSuffix(venue, " Workshops")
		}
	}
	return "arXiv.org"
}
