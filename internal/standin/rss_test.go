package standin

import (
	"net/http"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
)

func announced(t *testing.T, s *Server, list string) string {
	t.Helper()
	var items []string
	for _, item := range decode[struct {
		Items []struct {
			GUID string `xml:"guid"`
			Kind string `xml:"announce_type"`
		} `xml:"channel>item"`
	}](t, get(s, "/rss/"+list)).Items {
		items = append(items, item.Kind+" "+strings.TrimPrefix(item.GUID, oaiPrefix))
	}
	return strings.Join(items, ", ")
}

func TestAnnounceTypes(t *testing.T) {
	t.Parallel()
	papers := fixtures()
	s := New(papers)
	s.SetClock(clockAt("2026-03-10 15:00:00"))
	third, sixth, late := papers[0], numbered(1)[0], papers[3]
	third.ID.Version, sixth.ID.Version, late.Categories = 3, 6, []string{"math-ph", "math.PR"}
	held := arxiv.Paper{ID: arxiv.ID{Base: "2603.90001"}, Categories: []string{"cs.CL", "stat.ML"}, Published: at("2026-02-01 10:00:00")}
	s.Announce(at("2026-03-10 00:00:00"), third, sixth, late, held)

	for list, want := range map[string]string{
		"cs.CL":   "new 2603.90001v1",
		"CS.lg":   "replace 2001.90001v3",
		"stat.ML": "cross 2603.90001v1, replace-cross 2001.90001v3",
		"cs":      "new 2603.90001v1, replace 2001.90001v3",
		"math":    "cross " + lichen,
		"math-ph": "",
	} {
		if got := announced(t, s, list); got != want {
			t.Errorf("%s lists %q, want %q", list, got, want)
		}
	}
}

func TestTheFeedTurnsAtMidnightEastern(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	for now, want := range map[string]string{
		"2021-02-03 04:59:59": "",
		"2021-02-03 05:00:00": "cross " + ferns,
		"2023-05-02 03:59:59": "replace " + mosses,
		"2023-05-02 04:00:00": "",
	} {
		s.SetClock(clockAt(now))
		if got := announced(t, s, "cs.LG"); got != want {
			t.Errorf("at %s UTC the feed lists %q, want %q", now, got, want)
		}
	}
}

func TestFeedItem(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	s.SetClock(clockAt("2023-05-02 03:00:00"))
	w := get(s, "/rss/cs.LG")
	for _, want := range []string{
		"<link>https://arxiv.org/abs/2001.90001</link>",
		"<description>arXiv:2001.90001v2 Announce Type: replace &#xA;Abstract: We count",
		"<pubDate>Mon, 01 May 2023 00:00:00 -0400</pubDate>",
		`<dc:creator>In\&#39;es Marlowe, Tor van Lund</dc:creator>`,
	} {
		if !strings.Contains(w.Body.String(), want) {
			t.Errorf("no %s in\n%s", want, w.Body)
		}
	}
}

func TestBadFeedCategory(t *testing.T) {
	t.Parallel()
	for _, list := range []string{"cs.XX", "cs.LG+botany", ""} {
		if w := get(New(nil), "/rss/"+list); w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), "<title>Feed error for query") {
			t.Errorf("%q answered %d:\n%s", list, w.Code, w.Body)
		}
	}
}

func TestTeXAuthors(t *testing.T) {
	t.Parallel()
	got := texAuthors([]string{"Çağla Möller", "Łucja Sørn", "森 Ễ"})
	if want := `\c{C}a\u{g}la M\"oller, {\L}ucja S{\o}rn, 森 Ễ`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
