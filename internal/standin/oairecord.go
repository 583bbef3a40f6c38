package standin

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

// writeRecord writes a paper, given its versions, in the arXiv or arXivRaw format.
func writeRecord(d *document, versions []*record, format string) {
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
	d.open(format, "xmlns", "http://arxiv.org/OAI/"+format+"/")
	d.leaf("id", r.ID.Base)
	if format == "arXivRaw" {
		writeVersions(d, versions)
		d.leaf("title", r.Title)
		d.leaf("authors", texAuthors(r.Authors))
	} else {
		// Whatever its name says, created is the date of the latest version.
		d.leaf("created", revised(r.Paper).UTC().Format(time.DateOnly))
		d.leaf("updated", datestamp(r))
		writeSplitNames(d, r.Authors)
		d.leaf("title", r.Title)
	}
	d.leaf("categories", strings.Join(r.Categories, " "))
	d.leaf("comments", r.Comment)
	d.leaf("journal-ref", r.JournalRef)
	d.leaf("doi", strings.Join(r.DOIs, " "))
	d.leaf("license", licence)
	d.leaf("abstract", r.Abstract)
	d.close()
	d.close()
	d.close()
}

// writeVersions lists every version from v1. One that the server does not hold
// takes the date of the first submission.
func writeVersions(d *document, versions []*record) {
	for number := 1; len(versions) > 0; number++ {
		date, withdrawn := versions[0].submitted, false
		if r := versions[0]; r.ID.Version == number {
			if number > 1 {
				date = revised(r.Paper)
				withdrawn = strings.Contains(strings.ToLower(r.Comment), "withdrawn")
			}
			versions = versions[1:]
		}
		d.open("version", "version", "v"+strconv.Itoa(number))
		d.leaf("date", date.UTC().Format(http.TimeFormat))
		if withdrawn {
			d.leaf("size", "0kb")
			d.leaf("source_type", "I")
		} else {
			d.leaf("size", "100kb")
		}
		d.close()
	}
}

func writeSplitNames(d *document, authors []string) {
	d.open("authors")
	for _, name := range authors {
		forenames, surname, suffix := splitName(name)
		d.open("author")
		d.leaf("keyname", surname)
		d.leaf("forenames", forenames)
		d.leaf("suffix", suffix)
		d.close()
	}
	d.close()
}
