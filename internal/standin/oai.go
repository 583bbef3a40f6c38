package standin

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	oaiPrefix         = "oai:arXiv.org:"
	oaiType           = "text/xml; charset=utf-8"
	earliestDatestamp = "2005-09-16"
)

// oaiError is a protocol error, which is sent with status 200.
type oaiError struct{ code, message string }

func (s *Server) serveOAI(form url.Values, fault Fault, now time.Time) response {
	d := newDocument("OAI-PMH", "xmlns", "http://www.openarchives.org/OAI/2.0/")
	d.leaf("responseDate", timestamp(now))
	var echo []string
	for _, name := range []string{"verb", "identifier", "metadataPrefix", "from", "until", "set", "resumptionToken"} {
		if form.Has(name) {
			echo = append(echo, name, form.Get(name))
		}
	}
	d.leaf("request", "http://oaipmh.arxiv.org/oai", echo...)

	var failed *oaiError
	switch form.Get("verb") {
	case "ListRecords":
		failed = s.listRecords(d, form, fault, now)
	case "GetRecord":
		failed = s.getRecord(d, form)
	default:
		failed = &oaiError{"badVerb", "The verb must be ListRecords or GetRecord."}
	}
	if failed != nil {
		d.leaf("error", failed.message, "code", failed.code)
	}
	return d.finish(http.StatusOK, oaiType)
}

func (s *Server) getRecord(d *document, form url.Values) *oaiError {
	if failed := checkArguments(form, "identifier", "metadataPrefix"); failed != nil {
		return failed
	}
	if failed := checkFormat(form.Get("metadataPrefix")); failed != nil {
		return failed
	}
	base, prefixed := strings.CutPrefix(form.Get("identifier"), oaiPrefix)
	if !prefixed || s.store.versions[base] == nil {
		return &oaiError{"idDoesNotExist", "No paper has this identifier."}
	}
	d.open("GetRecord")
	writeRecord(d, s.store.versions[base], form.Get("metadataPrefix"))
	return nil
}

// listRecords pages by id. A token is the request itself, with the last id
// sent and the day of issue, so the server keeps nothing between pages.
func (s *Server) listRecords(d *document, form url.Values, fault Fault, now time.Time) *oaiError {
	today := dateOf(now.UTC())
	selection, failed := readSelection(form, today)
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
		writeRecord(d, s.store.versions[base], selection.Get("metadataPrefix"))
	}
	if len(page) == len(ids) {
		d.empty("resumptionToken")
		return nil
	}
	selection.Set("after", page[len(page)-1])
	selection.Set("issued", today.Format(time.DateOnly))
	d.leaf("resumptionToken", url.QueryEscape(selection.Encode()), "expirationDate", timestamp(today.AddDate(0, 0, 1)))
	return nil
}

func readSelection(form url.Values, today time.Time) (url.Values, *oaiError) {
	if form.Has("resumptionToken") {
		if failed := checkArguments(form, "resumptionToken"); failed != nil {
			return nil, failed
		}
		// A token that cannot be decoded has no day of issue.
		text, _ := url.QueryUnescape(form.Get("resumptionToken"))
		selection, _ := url.ParseQuery(text)
		if selection.Get("issued") != today.Format(time.DateOnly) {
			return nil, &oaiError{"badResumptionToken", "The token is not valid, or has expired."}
		}
		return selection, nil
	}
	if failed := checkArguments(form, "metadataPrefix", "from", "until", "set"); failed != nil {
		return nil, failed
	}
	for _, name := range []string{"from", "until"} {
		if _, err := time.Parse(time.DateOnly, form.Get(name)); err != nil && form.Has(name) {
			return nil, &oaiError{"badArgument", name + " must be a day, as YYYY-MM-DD."}
		}
	}
	if form.Has("from") && form.Get("from") < earliestDatestamp {
		return nil, &oaiError{"badArgument", "from is before the earliest datestamp."}
	}
	if form.Get("from") > today.Format(time.DateOnly) {
		return nil, &oaiError{"badArgument", "from is in the future."}
	}
	if form.Has("until") && form.Get("from") > form.Get("until") {
		return nil, &oaiError{"badArgument", "from is later than until."}
	}
	if form.Has("set") && !inSet(allSubjects(), form.Get("set")) {
		return nil, &oaiError{"badArgument", "There is no such set."}
	}
	return maps.Clone(form), checkFormat(form.Get("metadataPrefix"))
}

func checkArguments(form url.Values, allowed ...string) *oaiError {
	for _, name := range slices.Sorted(maps.Keys(form)) {
		if name != "verb" && !slices.Contains(allowed, name) || len(form[name]) > 1 {
			return &oaiError{"badArgument", "The argument " + name + " is repeated, or not allowed here."}
		}
	}
	return nil
}

func checkFormat(format string) *oaiError {
	switch format {
	case "arXiv", "arXivRaw":
		return nil
	case "":
		return &oaiError{"badArgument", "metadataPrefix is required."}
	}
	return &oaiError{"cannotDisseminateFormat", "The formats are arXiv and arXivRaw."}
}

// selected returns, in order, the base ids still to be listed.
func (s *Server) selected(selection url.Values) []string {
	from := selection.Get("from")
	until := selection.Get("until")
	set := selection.Get("set")
	after := selection.Get("after")
	var ids []string
	for _, r := range s.store.records {
		if !r.current || r.ID.Base <= after {
			continue
		}
		if day := datestamp(r); day >= from && (until == "" || day <= until) && (set == "" || inSet(r.Categories, set)) {
			ids = append(ids, r.ID.Base)
		}
	}
	slices.Sort(ids)
	return ids
}

func inSet(categories []string, set string) bool {
	return slices.ContainsFunc(categories, func(category string) bool { return within(setSpec(category), set, ":") })
}

func datestamp(r *record) string {
	return max(r.announced.Format(time.DateOnly), earliestDatestamp)
}
