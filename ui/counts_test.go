package ui

import (
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const elsewhere = "Margins in the Clinic"

// addCiters has online cited three times, and reward once.
func addCiters(r *rig.Rig) {
	r.Arxiv.Cite("2001.00021",
		standin.Citer{Published: standin.Published{Title: elsewhere, Authors: []string{"Edda Mirrowdale"}, Venue: "Invented Medicine", Year: 2025}},
		standin.Citer{ID: "2403.00012"},
		standin.Citer{ID: "2311.00007"},
	)
	r.Arxiv.Cite("2311.00007", standin.Citer{ID: "2403.00012"})
}

func requestsUnder(r *rig.Rig, path string) (count int) {
	for _, request := range r.Arxiv.Requests() {
		if strings.HasPrefix(request.Path, path) {
			count++
		}
	}
	return count
}

func TestOneKeyCountsAListAndAnotherSortsIt(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	addCiters(r)
	h.press("j").idle().lacks("Semantic Scholar")
	expect.Equal(t, "requests before a key", requestsUnder(r, standin.ScholarPath), 0)
	h.press("#").idle().selects(reward).shows("3 cited", "1 citation · ICLR, says Semantic Scholar")
	h.press("B").selects(online).showsInOrder(online, reward, tuning).shows("most cited first")
	h.press("s s B").selects(tuning).lacks("most cited first")
	h.openTab("Shortlist").idle().selects(reward).press("B").selects(online).shows("most cited first")
	h.press("S").selects(reward).shows("latest kept first")
	expect.Equal(t, "requests", requestsUnder(r, standin.ScholarPath), 1)
}

func TestCountsTakeInTheHitsThatWereNotLoaded(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Numbered(85))
	r.Arxiv.Cite("2301.00001", standin.Citer{ID: "2301.00002"})
	h.search("widgets").press("S").idle().shows("of 50 loaded").press("B").idle().selects("Study 1:").shows("1 of 85")
	expect.Equal(t, "requests", requestsUnder(r, standin.ScholarPath), 1)
}

func TestALongListIsCountedARequestAtATime(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Numbered(520))
	h.search("widgets")
	for range 10 {
		h.press("G").idle()
	}
	h.press("#").idle().shows("# counts the other 20").press("#").idle().shows("B sorts")
	expect.Equal(t, "requests", requestsUnder(r, standin.ScholarPath), 2)
}

func TestABusyScholarChangesNothing(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	r.Arxiv.SetRetryAfter("600") // too long to be waited out
	r.Arxiv.FailUnder(standin.ScholarPath, standin.TooManyRequests)
	h.press("B").idle().shows("is busy, as it often is").lacks("0 cited", "most cited first", "! ").selects(tuning)
	h.press("K").idle().shows("is busy", "try again").lacks("knows of no paper").press("esc").selects(tuning)
}

func TestAskingForCountsCanBeStopped(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	r.Arxiv.Fail(standin.Stall)
	h.press("#").until("the request", func() bool { return requestsUnder(r, standin.ScholarPath) > 0 })
	h.shows("asking Semantic Scholar").press("esc").idle().shows("Stopped asking").press("#").idle().shows("0 cited")
}

func TestReferencesCanBeCounted(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	addCiters(r)
	h.press("L").idle().press("G B").idle().selects(online).shows("3 cited")
}

func TestCitingPapersAreAnOrdinaryList(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	addCiters(r)
	h.press("G K").idle().shows("Citing "+online, "3 papers", "from Semantic Scholar").showsInOrder(reward, tuning, "with no arXiv record", elsewhere)
	h.press("s").hasStored(1, 0).press("K").idle().shows("knows of no paper").press("esc")
	h.press("G o").idle().shows("E. Mirrowdale · 2025 · Invented Medicine")
	if !slices.ContainsFunc(h.desktop.opened, func(page string) bool { return strings.Contains(page, "semanticscholar.org/paper/") }) {
		t.Errorf("opened %q", h.desktop.opened)
	}
	h.press("/").paste("medicine").press("enter").lacks(reward).press("esc esc").selects(online).shows("★ " + reward)
}

func TestMoreCitingPapersComeOnAKey(t *testing.T) {
	t.Parallel()
	papers := sample.Numbered(200 + 11)
	h, r := begin(t, papers)
	for _, p := range papers[1:] {
		r.Arxiv.Cite(papers[0].ID.Base, standin.Citer{ID: p.ID.Base})
	}
	h.search(papers[0].ID.Base).press("K").idle().shows("The first 200 are listed", "210 papers")
	h.press("j ctrl+r").idle().shows("2 of 210").lacks("The first")
	expect.Equal(t, "requests", requestsUnder(r, standin.ScholarPath), 1)
}

func TestGoldenScholar(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]string{"counts": "B", "citing": "G K"} {
		t.Run(name, func(t *testing.T) {
			h, r := beginOnResults(t)
			addCiters(r)
			goldenFrames(t, h.press(keys).idle())
		})
	}
}
