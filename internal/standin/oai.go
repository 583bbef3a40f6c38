package standin

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

const (
	oaiPrefix         = "oai:arXiv.org:"
	oaiType           = "text/xml; charset=utf-8"
	earliestDatestamp = "2005-09-16"
)

// oaiError is a protocol error, which is sent with status 200.
type oaiError struct{ code, message string }

// serveOAI knows one verb, ListRecords, and one format, arXivRaw.
func (s *Server) serveOAI(form url.Values, fault Fault, now time.Time) response {
	d := newDocument("OAI-PMH", "xmlns", "http://www.openarchives.org/OAI/2.0/")
	d.leaf("responseDate", paper.Timestamp(now))
	if failed := s.listRecords(d, form, fault, dateOf(now.UTC())); failed != nil {
		d.leaf("error", failed.message, "code", failed.code)
	}
	return d.finish(http.StatusOK, oaiType)
}

// listRecords pages by id. A token is the request itself, with the last id
// sent and the day of issue, so the server keeps nothing between pages.
func (s *Server) listRecords(d *document, form url.Values, fault Fault, today time.Time) *oaiError {
	selection, failed := readSelection(form, today.Format(time.DateOnly))
	if failed != nil {
		return failed
	}
	ids := s.selected(selection)
	if len(ids) == 0 || fault == EmptyFeed {
		return &oaiError{"noRecordsMatch", "No record fits the selection."}
	}
	page := ids[:min(len(ids), s.oaiPageSize)]
	d.open("ListRecords")
	for _, base := range thin(page, fault) {
		writeRecord(d, s.store.versions[base])
	}
	if len(page) == len(ids) {
		d.empty("resumptionToken")
		return nil
	}
	selection.Set("after", page[len(page)-1])
	selection.Set("issued", today.Format(time.DateOnly))
	d.leaf("resumptionToken", url.QueryEscape(selection.Encode()), "expirationDate", paper.Timestamp(today.AddDate(0, 0, 1)))
	return nil
}

func readSelection(form url.Values, today string) (url.Values, *oaiError) {
	allowed := []string{"verb", "metadataPrefix", "from", "set"}
	if form.Has("resumptionToken") {
		allowed = []string{"verb", "resumptionToken"}
	}
	for name, values := range form {
		if !slices.Contains(allowed, name) || len(values) > 1 {
			return nil, &oaiError{"badArgument", "The argument " + name + " is repeated, or not allowed here."}
		}
	}
	from := form.Get("from")
	_, notADay := time.Parse(time.DateOnly, from)
	switch {
	case form.Get("verb") != "ListRecords":
		return nil, &oaiError{"badVerb", "The verb must be ListRecords."}
	case form.Has("resumptionToken"):
		// A token that cannot be decoded has no day of issue.
		text, _ := url.QueryUnescape(form.Get("resumptionToken"))
		selection, _ := url.ParseQuery(text)
		if selection.Get("issued") != today {
			return nil, &oaiError{"badResumptionToken", "The token is not valid, or has expired."}
		}
		return selection, nil
	case form.Get("metadataPrefix") != "arXivRaw":
		return nil, &oaiError{"cannotDisseminateFormat", "The format must be arXivRaw."}
	case form.Has("from") && (notADay != nil || from < earliestDatestamp || from > today):
		return nil, &oaiError{"badArgument", "from must be a day, as YYYY-MM-DD, between the earliest datestamp and today."}
	case form.Has("set") && !isSet(form.Get("set")):
		return nil, &oaiError{"badArgument", "There is no such set."}
	}
	return maps.Clone(form), nil
}

// selected returns, in order, the base ids still to be listed.
func (s *Server) selected(selection url.Values) []string {
	from, set, after := selection.Get("from"), selection.Get("set"), selection.Get("after")
	inSet := func(category string) bool { return within(setSpec(category), set, ":") }
	var ids []string
	for _, r := range s.store.records {
		if r.current && r.ID.Base > after && datestamp(r) >= from && (set == "" || slices.ContainsFunc(r.Categories, inSet)) {
			ids = append(ids, r.ID.Base)
		}
	}
	slices.Sort(ids)
	return ids
}

// setSpec names the set of an archive or category: cs:cs:LG, physics:hep-th.
func setSpec(subject string) string {
	group, _, _ := strings.Cut(subject, ".")
	if !slices.Contains([]string{"cs", "econ", "eess", "math", "q-bio", "q-fin", "stat"}, group) {
		group = "physics"
	}
	return group + ":" + strings.Replace(subject, ".", ":", 1)
}

func isSet(set string) bool {
	afterGroup := set[strings.IndexByte(set, ':')+1:]
	subject, err := arxiv.ParseCategory(strings.Replace(afterGroup, ":", ".", 1))
	return err == nil && within(setSpec(subject), set, ":")
}

// within reports whether name is parent or lies below it.
func within(name, parent, separator string) bool {
	return name == parent || strings.HasPrefix(name, parent+separator)
}

func datestamp(r *record) string {
	return max(r.announced.Format(time.DateOnly), earliestDatestamp)
}
