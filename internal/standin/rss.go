package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // not every system has a time zone database

	"github.com/papersift/papersift/arxiv"
)

const (
	rssType         = "application/rss+xml; charset=utf-8"
	maxItems        = 2000
	lastReplacement = 5 // later versions are not announced
)

type announcement struct {
	*record
	kind string
}

// serveRSS lists what was announced on the clock's date in US Eastern time.
// Weekends are empty only if nothing was announced on them.
func (s *Server) serveRSS(asked string, fault Fault, now time.Time) response {
	eastern, _ := time.LoadLocation("America/New_York") // time/tzdata has it
	year, month, day := now.In(eastern).Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, eastern)
	subject, err := arxiv.ParseCategory(asked)
	if err != nil {
		return newChannel("Feed error for query: "+asked).finish(http.StatusBadRequest, rssType)
	}
	d := newChannel(subject + " updates on arXiv.org")
	for _, a := range thin(s.announcements(dateOf(midnight), subject), fault) {
		writeItem(d, a, midnight)
	}
	return d.finish(http.StatusOK, rssType)
}

func (s *Server) announcements(day time.Time, subject string) []announcement {
	var items []announcement
	for _, versions := range s.store.versions {
		for _, r := range slices.Backward(versions) {
			if r.announced.Equal(day) {
				if kind := announceType(r, subject); kind != "" {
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

// announceType is empty for a record that the feed of subject leaves out.
func announceType(r *record, subject string) string {
	wanted := func(category string) bool { return within(category, subject, ".") }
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

func newChannel(title string) *document {
	d := newDocument("rss", "xmlns:arxiv", arxivSpace, "xmlns:dc", "http://purl.org/dc/elements/1.1/", "version", "2.0")
	d.open("channel")
	d.leaf("title", title)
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
	d.leaf("arxiv:DOI", strings.Join(a.DOIs, " "))
	d.leaf("arxiv:journal_reference", a.JournalRef)
	d.leaf("dc:creator", texAuthors(a.Authors))
	d.close()
}
