package standin

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // not every system has a time zone database
)

const (
	rssType         = "application/rss+xml; charset=utf-8"
	licence         = "http://arxiv.org/licenses/nonexclusive-distrib/1.0/"
	maxItems        = 2000
	lastReplacement = 5 // later versions are not announced
)

type announcement struct {
	*record
	kind string
}

// serveRSS lists what was announced on the clock's date in US Eastern time.
// Weekends are empty only if nothing was announced on them.
func (s *Server) serveRSS(list, ifNoneMatch string, fault Fault, now time.Time) response {
	today := dateOf(now.In(eastern()))
	midnight := easternMidnight(today)
	asked, ok := readSubjects(list)
	if !ok {
		return newChannel("Feed error for query: "+list, list, midnight).finish(http.StatusBadRequest, rssType)
	}
	d := newChannel(strings.Join(asked, ", ")+" updates on arXiv.org", strings.Join(asked, "+"), midnight)
	for _, a := range thin(s.announcements(today, asked), fault) {
		writeItem(d, a, midnight)
	}
	resp := d.finish(http.StatusOK, rssType)
	etag := fmt.Sprintf(`"%x"`, sha1.Sum(resp.body))
	life := easternMidnight(today.AddDate(0, 0, 1)).Sub(now)
	resp.header = http.Header{"Etag": {etag}, "Cache-Control": {fmt.Sprintf("max-age=%d", int(life.Seconds()))}}
	if ifNoneMatch == etag {
		resp.status, resp.body = http.StatusNotModified, nil
	}
	return resp
}

func readSubjects(list string) (asked []string, ok bool) {
	known := allSubjects()
	for name := range strings.SplitSeq(list, "+") {
		at := slices.IndexFunc(known, func(subject string) bool { return strings.EqualFold(subject, name) })
		if at < 0 {
			return nil, false
		}
		asked = append(asked, known[at])
	}
	return asked, true
}

func (s *Server) announcements(day time.Time, asked []string) []announcement {
	var items []announcement
	for _, versions := range s.store.versions {
		for _, r := range slices.Backward(versions) {
			if r.announced.Equal(day) {
				if kind := announceType(r, asked); kind != "" {
					items = append(items, announcement{r, kind})
				}
				break
			}
		}
	}
	kinds := []string{"new", "cross", "replace", "replace-cross"}
	slices.SortFunc(items, func(a, b announcement) int {
		return cmp.Or(slices.Index(kinds, a.kind)-slices.Index(kinds, b.kind), strings.Compare(a.ID.Base, b.ID.Base))
	})
	return items[:min(len(items), maxItems)]
}

// announceType is empty for a record that the feed of asked leaves out.
func announceType(r *record, asked []string) string {
	wanted := func(category string) bool {
		return slices.ContainsFunc(asked, func(subject string) bool { return within(category, subject, ".") })
	}
	switch {
	case slices.ContainsFunc(r.crossListed, wanted):
		return "cross"
	case len(r.crossListed) > 0, r.ID.Version > lastReplacement, !slices.ContainsFunc(r.Categories, wanted):
		return ""
	case r.ID.Version == 1 && wanted(r.PrimaryCategory):
		return "new"
	case r.ID.Version == 1:
		return "cross"
	case wanted(r.PrimaryCategory):
		return "replace"
	}
	return "replace-cross"
}

func newChannel(title, list string, midnight time.Time) *document {
	self := "http://rss.arxiv.org/rss/" + list
	d := newDocument("rss", "xmlns:arxiv", arxivSpace, "xmlns:dc", "http://purl.org/dc/elements/1.1/", "xmlns:atom", atomSpace, "version", "2.0")
	d.open("channel")
	d.leaf("title", title)
	d.leaf("link", self)
	d.leaf("description", title)
	d.empty("atom:link", "href", self, "rel", "self", "type", "application/rss+xml")
	d.leaf("language", "en-us")
	d.leaf("lastBuildDate", midnight.UTC().Format(time.RFC1123Z))
	d.leaf("pubDate", midnight.Format(time.RFC1123Z))
	return d
}

func writeItem(d *document, a announcement, midnight time.Time) {
	d.open("item")
	d.leaf("title", a.Title)
	d.leaf("link", a.ID.Latest().AbsURL())
	d.leaf("description", fmt.Sprintf("arXiv:%s Announce Type: %s \nAbstract: %s", a.ID, a.kind, a.Abstract))
	d.leaf("guid", oaiPrefix+a.ID.String(), "isPermaLink", "false")
	for _, category := range a.Categories {
		d.leaf("category", category)
	}
	d.leaf("pubDate", midnight.Format(time.RFC1123Z))
	d.leaf("arxiv:announce_type", a.kind)
	d.leaf("dc:rights", licence)
	d.leaf("arxiv:DOI", strings.Join(a.DOIs, " "))
	d.leaf("arxiv:journal_reference", a.JournalRef)
	d.leaf("dc:creator", texAuthors(a.Authors))
	d.close()
}

var eastern = sync.OnceValue(func() *time.Location {
	zone, _ := time.LoadLocation("America/New_York") // time/tzdata has it
	return zone
})

func easternMidnight(date time.Time) time.Time {
	return time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, eastern())
}
