package ui

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func wantRequests(tb testing.TB, r *rig.Rig, want int) {
	tb.Helper()
	if got := len(r.Arxiv.Requests()); got != want {
		tb.Fatalf("arXiv got %d requests, want %d", got, want)
	}
}

func TestSearchSaysWhereResultsCameFrom(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.write("sensor calibration").press("enter").idle().shows("1 hit + 4 looser · arXiv", "align cameras with lidar").lacks("approximate")
	h.press("ctrl+r").idle().shows("looser · cached")
	wantRequests(t, r, 2)
	h.search("calibration sensor survey").shows("approximate: all words", sensor)
}

func TestPastedLinkOpensItsPaper(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.paste("https://arxiv.org/pdf/1906.00005v1\n").press("enter").idle().selects("Q&A at 100% Accuracy")
	h.search("1906.00006").shows("arXiv has no paper 1906.00006")
}

func TestBadQueryIsExplainedAndNotSent(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.search("ti:(bert AND").shows("That search cannot run.")
	wantRequests(t, r, 0)
}

func TestHistory(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.search("lidar").search("regret").search("margins")
	h.press("/").write("draft").press("up").shows("/ margins").press("up").shows("/ regret")
	h.press("down down").shows("/ draft")

	t.Run("outlives the program", func(t *testing.T) {
		launch(t, r.Service, Options{}).showsInOrder("margins", "regret", "lidar").press("up up up up enter").idle().selects(sensor)
	})
	t.Run("holds a query once", func(t *testing.T) {
		launch(t, r.Service, Options{Query: "lidar"}).selects(sensor).press("/ up").shows("/ margins").press("up up").shows("/ regret")
	})
}

func TestFilterForm(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	h.press("f down down down").write("cs.R0").press("enter").shows("cs.RO", "Categories")
	wantRequests(t, r, 2)
	h.press("backspace").write("O").press("enter").idle().shows("1 hit", "cs.RO").selects(sensor)
	h.search("regret").shows("No hits.", "cs.RO")
	h.press("f ctrl+x enter").idle().selects(online).lacks("cs.RO")
	h.press("f").write(" unwanted").press("esc").lacks("unwanted").selects(online)
}

func TestFilterFormSendsEveryField(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.press("esc f").write("calibration").press("tab").write("tuning, alignment").press("tab").write("Maren Oskvold")
	h.press("tab").write("cs.CL").press("tab right tab").write("2024").press("tab").write("2024-06")
	h.press("tab right tab right tab left tab right enter").idle().selects(tuning)
	sent := r.Arxiv.Requests()[0].Query
	for _, part := range []string{"ti:", "calibration", "alignment", "Oskvold", "cat:cs.CL", "20240101", "20240630"} {
		if !strings.Contains(sent.Get("search_query"), part) {
			t.Errorf("%s lacks %s", sent.Get("search_query"), part)
		}
	}
	if sent.Get("sortBy") != "lastUpdatedDate" || sent.Get("sortOrder") != "ascending" {
		t.Errorf("sent as %v", sent)
	}
	h.resize(200, 24).shows("ML only", "as phrase")
}

func TestPagesAreFetchedAhead(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Numbered(120))
	h.search("widgets").press(strings.Repeat("j ", 10)).idle().shows("120 hits", "11 of 50")
	wantRequests(t, r, 1)
	h.press(strings.Repeat("j ", 20)).idle().shows("31 of 100")
	h.press("G").idle().press("G j").idle().shows("120 of 120")
	wantRequests(t, r, 3)
}

func TestFailedPageIsNotTheEnd(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Numbered(70))
	h.search("widgets")
	r.Arxiv.FailAlways(standin.EmptyPage)
	h.press("G").idle().shows("More results could not be loaded", "50 of 50")
	r.Arxiv.FailAlways(standin.Healthy)
	h.press("ctrl+r").idle().shows("50 of 70").lacks("could not be loaded")
}

// stall starts a search that arXiv never answers.
func stall(t *testing.T) *harness {
	h, r := begin(t, sample.Papers(), func(c *config.Config) { c.TimeoutMS = int(10 * patience.Milliseconds()) })
	r.Arxiv.Fail(standin.Stall)
	h.write("lidar").press("enter").until("the request", func() bool { return len(r.Arxiv.Requests()) == 1 })
	return h.shows("Searching…")
}

func TestNewerQueryCancelsOlder(t *testing.T) {
	t.Parallel()
	stall(t).search("regret").selects(online).lacks(sensor, "stopped")
}

func TestEscapeStopsWaiting(t *testing.T) {
	t.Parallel()
	stall(t).press("esc").idle().shows("Search stopped.").press("ctrl+r").idle().selects(sensor)
}

func TestCountdownWhilePacing(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers(), func(c *config.Config) { c.IntervalMS = 60_000 })
	h.search("lidar").paste("regret").press("enter")
	h.waitFor("next request in").press("esc").idle().lacks("next request")
}

func TestTheListGoesOnPastTheExactHits(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, append(sample.Papers(), sample.Paper("2401.00001", "Calibration of a Sensor", "We tune it.", "Mei Lin")))
	h.resize(140, 40).search("sensor calibration")
	h.showsInOrder(sensor, "── with all the words", "Calibration of a Sensor", "── with some of the words", reward)
	h.lacks("Match:").press("j j").shows("Match: 1 of 2 words; lacks sensor")
	h.click("with all the words").shows("3 of 6").click("Calibration of a Sensor").shows("2 of 6")
}

func TestAQueryCanBeRefinedOrReplaced(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.search("calibration").press("/").write(" survey").shows("/ calibration survey").press("enter").idle().selects(sensor)
	h.press("/").write("regret").lacks("/ calibration").press("enter").idle().selects(online)
	h.press("/ backspace").shows("/ regre\n")
}

func TestLooserHitsCostNoThirdRequest(t *testing.T) {
	t.Parallel()
	h, r := begin(t, append(sample.Papers(), sample.Paper("2401.00001", "Calibration of a Sensor", "We tune it.", "Mei Lin")))
	h.search("calibration sensor").shows("2 hits + 4 looser")
	wantRequests(t, r, 2)
}
