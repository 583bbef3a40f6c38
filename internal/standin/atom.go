package standin

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/paper"
)

const (
	atomSpace  = "http://www.w3.org/2005/Atom"
	arxivSpace = "http://arxiv.org/schemas/atom"
)

// refusal is an error that the query API reports as a feed of one entry.
type refusal struct {
	status   int
	message  string
	fragment string // of the entry's id; only errors in parameters have one
}

func badParameter(message string) *refusal {
	return &refusal{status: http.StatusBadRequest, message: message, fragment: "#" + strings.ReplaceAll(message, " ", "_")}
}

func internalError() refusal {
	return refusal{status: http.StatusInternalServerError, message: "The server could not complete the request."}
}

func (e refusal) feed(now time.Time) response {
	id := "https://arxiv.org/api/errors" + e.fragment
	d := newFeed("arXiv Search Results", now)
	writeCounts(d, 1, 1, 0)
	d.open("entry")
	d.leaf("id", id)
	d.leaf("title", "Error")
	d.leaf("updated", paper.Timestamp(now))
	d.empty("link", "href", id, "rel", "alternate", "type", "text/html")
	d.leaf("summary", e.message)
	d.open("author")
	d.leaf("name", "arXiv api core")
	return d.finish(e.status, atomType)
}

// resultFeed echoes the rewritten query in its title and the parse in its link.
func resultFeed(q query, page []*record, total int, now time.Time) response {
	echo := fmt.Sprintf("search_query=%s&id_list=%s&start=%d&max_results=%d", q.text, strings.Join(q.ids, ","), q.start, q.size)
	d := newFeed("arXiv Query: "+echo, now)
	if q.tree != nil {
		parsed := q.tree.String()
		if q.tree.op != "" {
			parsed = parsed[1 : len(parsed)-1]
		}
		d.empty("link", "href", "https://arxiv.org/api/query?search_query="+url.QueryEscape(parsed), "type", "application/atom+xml")
	}
	writeCounts(d, q.size, total, q.start)
	for _, r := range page {
		writeEntry(d, r)
	}
	return d.finish(http.StatusOK, atomType)
}

func newFeed(title string, now time.Time) *document {
	d := newDocument("feed", "xmlns:opensearch", "http://a9.com/-/spec/opensearch/1.1/", "xmlns:arxiv", arxivSpace, "xmlns", atomSpace)
	d.leaf("id", "https://arxiv.org/")
	d.leaf("title", title)
	d.leaf("updated", paper.Timestamp(now))
	return d
}

func writeCounts(d *document, size, total, start int) {
	d.leaf("opensearch:itemsPerPage", strconv.Itoa(size))
	d.leaf("opensearch:totalResults", strconv.Itoa(total))
	d.leaf("opensearch:startIndex", strconv.Itoa(start))
}

func writeEntry(d *document, r *record) {
	d.open("entry")
	d.leaf("id", "http://arxiv.org/abs/"+r.ID.String())
	d.leaf("title", r.Title)
	d.leaf("updated", paper.Timestamp(r.Updated))
	d.empty("link", "href", r.ID.AbsURL(), "rel", "alternate", "type", "text/html")
	d.empty("link", "href", r.ID.PDFURL(), "rel", "related", "type", "application/pdf", "title", "pdf")
	d.leaf("summary", r.Abstract)
	for _, category := range r.Categories {
		d.empty("category", "term", category, "scheme", arxivSpace)
	}
	d.leaf("published", paper.Timestamp(r.submitted))
	d.leaf("arxiv:comment", r.Comment)
	if r.PrimaryCategory != "" {
		d.empty("arxiv:primary_category", "term", r.PrimaryCategory)
	}
	d.leaf("arxiv:journal_ref", r.JournalRef)
	for _, name := range r.Authors {
		d.open("author")
		d.leaf("name", name)
		d.close()
	}
	for _, doi := range r.DOIs {
		d.leaf("arxiv:doi", doi)
	}
	for _, doi := range r.DOIs {
		d.empty("link", "rel", "related", "href", "https://doi.org/"+doi, "title", "doi")
	}
	d.close()
}
