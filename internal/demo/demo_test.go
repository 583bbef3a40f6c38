package demo

import (
	"encoding/xml"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

func today() time.Time { return time.Date(2026, 3, 10, 15, 0, 0, 0, time.UTC) }

func TestRecordsAreSound(t *testing.T) {
	ids, titles := map[arxiv.ID]bool{}, map[string]string{}
	var previous arxiv.Paper
	for _, p := range Papers(today()) {
		length := len(strings.Fields(p.Abstract))
		owner, taken := titles[p.Title]
		for fault, found := range map[string]bool{
			"id is used twice":           ids[p.ID],
			"title is another paper's":   taken && owner != p.ID.Base,
			"number could be real":       p.ID.Base[5:] < "90001",
			"id is of another month":     p.ID.Base[:4] != p.Published.Format("0601"),
			"year is out of range":       p.Published.Year() < 2015 || p.Published.Year() > 2025 && !isRecent(p, today()),
			"is older than its previous": p.ID.Version > 1 && !p.Updated.After(previous.Updated),
			"follows another paper":      p.ID.Version > 1 && previous.ID != arxiv.ID{Base: p.ID.Base, Version: p.ID.Version - 1},
			"a field is missing":         p.Title == "" || len(p.Authors) == 0 || len(p.Categories) == 0,
			"abstract has an odd length": length < 55 || length > 300,
			"maths is not closed":        strings.Count(p.Title, "$")%2 != 0 || strings.Count(p.Abstract, "$")%2 != 0,
			"text is not clean":          !reflect.DeepEqual(p, p.Cleaned()),
			"DOI could be real":          slices.ContainsFunc(p.DOIs, func(d string) bool { return !strings.HasPrefix(d, "10.5555/") }),
		} {
			if found {
				t.Errorf("%s: %s", p.ID, fault)
			}
		}
		ids[p.ID], titles[p.Title], previous = true, p.ID.Base, p
	}
}

func TestFeaturesAreShown(t *testing.T) {
	papers := Papers(today())
	for _, c := range []struct {
		feature string
		atLeast int
		shows   func(arxiv.Paper) bool
	}{
		{"papers", 95, func(p arxiv.Paper) bool { return p.ID.Version == 1 }},
		{"long abstracts", 12, func(p arxiv.Paper) bool { return len(strings.Fields(p.Abstract)) > 220 }},
		{"TeX titles", 5, func(p arxiv.Paper) bool { return strings.Contains(p.Title, "$") }},
		{"third versions", 1, func(p arxiv.Paper) bool { return p.ID.Version == 3 }},
		{"withdrawals", 1, func(p arxiv.Paper) bool { return p.ID.Version == 2 && strings.Contains(p.Comment, "withdrawn") }},
		{"long author lists", 1, func(p arxiv.Paper) bool { return len(p.Authors) > 30 }},
		{"collaborations", 1, func(p arxiv.Paper) bool { return strings.HasSuffix(p.Authors[0], "Collaboration") }},
		{"BibTeX specials", 1, func(p arxiv.Paper) bool { return strings.Contains(p.Title, "&") && strings.Contains(p.Title, "%") }},
		{"Japanese titles", 1, func(p arxiv.Paper) bool { return strings.Contains(p.Title, "日本語") }},
		{"journal papers", 5, func(p arxiv.Paper) bool { return p.JournalRef != "" && len(p.DOIs) > 0 }},
		{"acceptances", 10, func(p arxiv.Paper) bool { return strings.HasPrefix(p.Comment, "Accepted at") }},
	} {
		if got := count(papers, c.shows); got < c.atLeast {
			t.Errorf("%d %s, want at least %d", got, c.feature, c.atLeast)
		}
	}
}

func TestLaterVersionsInherit(t *testing.T) {
	papers := Papers(today())
	at := slices.IndexFunc(papers, func(p arxiv.Paper) bool { return p.ID.Base == "2302.90011" })
	first, second := papers[at], papers[at+1]
	if second.Title == first.Title || second.Abstract != first.Abstract || !second.Published.Equal(first.Published) {
		t.Errorf("the retitled paper went from %+v to %+v", first, second)
	}
}

func TestRecentPapersFollowTheClock(t *testing.T) {
	for _, now := range []time.Time{
		today(),
		time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC),
		time.Date(2026, 7, 1, 6, 0, 0, 0, time.FixedZone("", 12*60*60)),
	} {
		papers := Papers(now)
		recent := count(papers, func(p arxiv.Paper) bool { return isRecent(p, now) })
		sameDay := count(papers, func(p arxiv.Paper) bool { return !p.Published.Before(now.Truncate(24 * time.Hour)) })
		if recent != 20 || sameDay != 5 {
			t.Errorf("at %s: %d recent papers, %d of that day", now, recent, sameDay)
		}
		for _, p := range papers {
			if p.Updated.After(now) || p.ID.Base[:4] != p.Published.Format("0601") {
				t.Errorf("at %s: %s is dated %s", now, p.ID, p.Updated)
			}
		}
	}
}

func TestTheShowcaseSearch(t *testing.T) {
	w := httptest.NewRecorder()
	standin.New(Papers(today())).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/api/query?max_results=50&search_query=rlhf+AND+calibration", nil))
	var feed struct {
		Titles []string `xml:"entry>title"`
	}
	if err := xml.Unmarshal(w.Body.Bytes(), &feed); err != nil {
		t.Fatal(err)
	}
	if len(feed.Titles) < 8 || !slices.Contains(feed.Titles, "Calibration After Preference Tuning") ||
		!slices.Contains(feed.Titles, "Reward Models Are Overconfident") {
		t.Errorf("found %q", feed.Titles)
	}
}

func isRecent(p arxiv.Paper, now time.Time) bool { return now.Sub(p.Published) < 4*24*time.Hour }

func count(papers []arxiv.Paper, counts func(arxiv.Paper) bool) int {
	n := 0
	for _, p := range papers {
		if counts(p) {
			n++
		}
	}
	return n
}
