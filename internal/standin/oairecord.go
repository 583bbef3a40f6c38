package standin

import (
	"net/http"
	"strconv"
	"strings"
)

// writeRecord writes a paper, given its versions, in the arXivRaw format.
func writeRecord(d *document, versions []*record) {
	r := versions[len(versions)-1]
	d.open("record")
	d.open("header")
	d.leaf("identifier", oaiPrefix+r.ID.Base)
	d.leaf("datestamp", datestamp(r))
	for _, category := range r.Categories {
		d.leaf("setSpec", setSpec(category))
	}
	d.close()

	d.open("metadata")
	d.open("arXivRaw", "xmlns", "http://arxiv.org/OAI/arXivRaw/")
	d.leaf("id", r.ID.Base)
	writeVersions(d, versions)
	d.leaf("title", r.Title)
	d.leaf("authors", texAuthors(r.Authors))
	d.leaf("categories", strings.Join(r.Categories, " "))
	d.leaf("comments", r.Comment)
	d.leaf("journal-ref", r.JournalRef)
	d.leaf("doi", strings.Join(r.DOIs, " "))
	d.leaf("abstract", r.Abstract)
	d.close()
	d.close()
	d.close()
}

// writeVersions lists every version from v1. One that the server does not hold
// takes the date of the first submission.
func writeVersions(d *document, versions []*record) {
	for number := 1; len(versions) > 0; number++ {
		date := versions[0].submitted
		if r := versions[0]; r.ID.Version == number {
			if number > 1 {
				date = revised(r.Paper)
			}
			versions = versions[1:]
		}
		d.open("version", "version", "v"+strconv.Itoa(number))
		d.leaf("date", date.UTC().Format(http.TimeFormat))
		d.close()
	}
}
