package arxiv

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/testkit"
)

func captured(t *testing.T, name string) []byte {
	t.Helper()
	body, err := os.ReadFile(testkit.Data(t, "feeds/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	body, err := os.ReadFile(testkit.Fixture("feeds/" + name))
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// expectPapers compares every field but the dates.
func expectPapers(t *testing.T, papers []Paper, want ...string) {
	t.Helper()
	var got []string
	for _, p := range papers {
		fields := []string{
			p.ID.String(), p.Title, strings.Join(p.Authors, "; "), strings.Join(p.Categories, " "),
			p.Abstract, p.Comment, p.JournalRef, strings.Join(p.DOIs, " "),
		}
		got = append(got, strings.TrimRight(strings.Join(fields, "|"), "|"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestADailyFeedTellsNewPapersFromReplacements(t *testing.T) {
	t.Parallel()
	daily, err := parseDaily(fixture(t, "daily.xml"))
	if err != nil || !daily.Complete || daily.Day.Format(time.DateOnly) != "2026-03-10" {
		t.Fatalf("got %+v, %v", daily, err)
	}
	expectPapers(t, daily.New,
		"2603.90001v1|When Kettles Whistle & Why|Zoë Lindqvist; Mei Lin; Tomás Ibáñez|cs.SD cs.LG|"+
			"We predict the whistle from the sound of the water, for $T < 100$.",
		"2603.90002v1|Acoustics of Wet Leaves|Kwame Boateng|physics.class-ph cs.SD|Wet leaves are quieter.")
	expectPapers(t, daily.Replaced,
		"2203.90011v3|Forecasting Sourdough Rise from Kitchen Audio|Marta Okonkwo; Henrik Salo|cs.LG cs.SD|"+
			"Fermenting dough crackles faintly.||Baking Letters 7 (2025) 1-9|10.5555/dough.7")
}

func TestAHarvestIsReadPageByPage(t *testing.T) {
	t.Parallel()
	first, err := parseHarvest(fixture(t, "harvest-first-page.xml"))
	if err != nil || first.Token != "page|2" {
		t.Fatalf("got %+v, %v", first, err)
	}
	expectPapers(t, first.Papers,
		"hep-th/0309901v2|Thermal Vortices in a Rotating Teacup Universe|I. M. Petrenko; S. Achterberg|hep-th gr-qc|"+
			"We compute the free energy of a gas of vortices.|14 pages|Teapot Phys. 12 (2004) 33|10.5555/tea.12")
	if p := first.Papers[0]; p.Published.Format(time.DateOnly) != "2003-09-18" || p.Updated.Format(time.DateOnly) != "2004-01-05" {
		t.Errorf("submitted %v, revised %v", p.Published, p.Updated)
	}
	last, err := parseHarvest(fixture(t, "harvest-last-page.xml"))
	if err != nil || last.Token != "" {
		t.Fatalf("got %+v, %v", last, err)
	}
	expectPapers(t, last.Papers, "2301.90033v1|Counting Sheep with Drones|Aoife Brennan; Lars van der Meulen|cs.CV|We count grazing animals.")
}

func expectWhole(t *testing.T, papers []Paper) {
	t.Helper()
	for _, p := range papers {
		if p.Title == "" || p.Abstract == "" || len(p.Authors) == 0 || p.PrimaryCategory == "" ||
			strings.Contains(p.Abstract, "Announce Type") || strings.ContainsAny(strings.Join(p.Authors, ""), `\{}`) {
			t.Errorf("%s: %q by %q in %q", p.ID, p.Title, p.Authors, p.Categories)
		}
	}
}

func TestACapturedDailyFeedIsReadWhole(t *testing.T) {
	t.Parallel()
	body := captured(t, "rss-cs.CL-2026-08-13.xml")
	daily, err := parseDaily(body)
	items, replaced := strings.Count(string(body), "<item>"), strings.Count(string(body), "announce_type>replace")
	if err != nil || !daily.Complete || daily.Day.Format(time.DateOnly) != "2026-08-13" || len(daily.Replaced) != replaced || len(daily.New) != items-replaced {
		t.Fatalf("%d new and %d replaced of %d on %v: %v", len(daily.New), len(daily.Replaced), items, daily.Day, err)
	}
	expectWhole(t, append(daily.New, daily.Replaced...))
}

func TestADailyFeedSaysWhenItIsNotWhole(t *testing.T) {
	t.Parallel()
	item := "<item><guid>oai:arXiv.org:2603.00001v1</guid></item>"
	for items, complete := range map[string]bool{"": true, item: true, "<item><guid>?</guid></item>": false, strings.Repeat(item, maxDailyItems): false} {
		if daily, err := parseDaily([]byte("<rss><channel>" + items + "</channel></rss>")); err != nil || daily.Complete != complete {
			t.Errorf("%.60s: complete is %v, %v", items, daily.Complete, err)
		}
	}
	for _, body := range []string{"<html></html>", "<rss><channel>" + item, "<rss><channel><title>Feed error for query: x</title></channel></rss>"} {
		if _, err := parseDaily([]byte(body)); !Unavailable(err) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

// The captured lists are in a format that is never asked for, so they show only the paging.
func TestCapturedHarvestsArePaged(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"old-list-cs-middle-page", "old-list-cs-last-page", "old-list-physics", "old-error-no-records"} {
		body := captured(t, "oai-"+name+".xml")
		page, err := parseHarvest(body)
		if err != nil || len(page.Papers)+len(page.Skipped) != strings.Count(string(body), "<record>") || (page.Token != "") != strings.Contains(name, "middle") {
			t.Errorf("%s: %d papers, skipped %q, token %q: %v", name, len(page.Papers), page.Skipped, page.Token, err)
		}
	}
}

func TestCapturedRecordsAreReadWhole(t *testing.T) {
	t.Parallel()
	var records []byte
	for _, id := range []string{"1706.03762", "hep-th-9711200"} {
		_, record, _ := bytes.Cut(captured(t, "oai-new-get-arXivRaw-"+id+".xml"), []byte("<GetRecord>"))
		record, _, _ = bytes.Cut(record, []byte("</GetRecord>"))
		records = append(records, record...)
	}
	page, err := parseHarvest(fmt.Appendf(nil, "<OAI-PMH><ListRecords>%s</ListRecords></OAI-PMH>", records))
	if err != nil || len(page.Papers) != 2 {
		t.Fatalf("got %+v, %v", page, err)
	}
	expectWhole(t, page.Papers)
	if p := page.Papers[0]; p.ID.Version != 7 || len(p.Authors) != 8 || p.Published.Format(time.DateOnly) != "2017-06-12" || p.Updated.Year() != 2023 {
		t.Errorf("got %+v", p)
	}
}

func TestHarvestErrorsComeWithStatus200(t *testing.T) {
	t.Parallel()
	parse := func(inner string) (HarvestPage, error) {
		return parseHarvest([]byte("<OAI-PMH>" + inner + "</OAI-PMH>"))
	}
	if _, err := parse(`<error code="badResumptionToken"/>`); !errors.Is(err, ErrTokenExpired) {
		t.Errorf("an expired token: %v", err)
	}
	for _, inner := range []string{"", `<error code="badArgument"/>`} {
		if _, err := parse(inner); !Unavailable(err) {
			t.Errorf("%q: %v", inner, err)
		}
	}
	if page, err := parse(`<ListRecords><record><header><identifier>oai:arXiv.org:2603.00001</identifier></header></record></ListRecords>`); err != nil || len(page.Skipped) != 1 {
		t.Errorf("a record with no metadata: %+v, %v", page, err)
	}
}

func TestSetsAreThoseThatArxivLists(t *testing.T) {
	t.Parallel()
	listed := string(captured(t, "oai-new-listsets.xml"))
	for _, category := range strings.Fields("cs cs.CL stat.ML q-bio.NC econ eess.SP hep-th math-ph astro-ph astro-ph.CO cond-mat.str-el physics physics.optics nlin.CD") {
		if set := oaiSet(category); !strings.Contains(listed, "<setSpec>"+set+"</setSpec>") {
			t.Errorf("%s: arXiv has no set %s", category, set)
		}
	}
}
