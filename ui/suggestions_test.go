package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// beginOnAQuestion has a new project, whose question fits the teapots and the kettles alike.
func beginOnAQuestion(t *testing.T) (*harness, *rig.Rig) {
	var papers []arxiv.Paper
	for i, title := range []string{"Red", "Green", "Blue", "Grey", "Pink"} {
		papers = append(papers,
			sample.Paper(fmt.Sprintf("2401.1000%d", i), title+" Kettles", "Hot water from copper kettles that whistle.", "Ada Lund"),
			sample.Paper(fmt.Sprintf("2401.2000%d", i), title+" Teapots", "Hot water from clay teapots that drip.", "Bo Marsh"))
	}
	for i := range 5 {
		papers = append(papers, sample.Paper(fmt.Sprintf("2401.3000%d", i), "Moss", "It grows.", "Cy Oak"))
	}
	h, r := begin(t, papers)
	h.openTab("Shortlist").press("W").paste("tea").press("enter").paste("Where does hot water come from?").press("enter").idle()
	return h, r
}

func (h *harness) keepNext(kind string) *harness {
	h.tb.Helper()
	return h.press("/").write(kind).press("enter s esc").idle().press("g")
}

func askedScholar(r *rig.Rig) bool {
	return slices.ContainsFunc(r.Arxiv.Requests(), func(q standin.Request) bool { return strings.HasPrefix(q.Path, standin.ScholarPath) })
}

func TestAQuestionFillsTheInboxOnceItIsOpened(t *testing.T) {
	t.Parallel()
	h, r := beginOnAQuestion(t)
	expect.Equal(t, "requests before that", len(r.Arxiv.Requests()), 0)
	h.openTab("Inbox").idle().shows("10 suggested", "has words of your question")
	h.press("X").idle().shows("10 suggested", "Suggestions stay").hasStored(0, 0)
	h.press("s").idle().shows("9 suggested", "kept 1 of 1 so far")
	h.search("grey").press("s s").openTab("Inbox").idle().shows("kept 1 of 1 so far")
	expect.Equal(t, "Semantic Scholar was asked", askedScholar(r), false)
	h.press("I down down enter").idle().shows("You follow nothing yet")
}

func TestAKeyReordersOnlyWhatLiesBelow(t *testing.T) {
	t.Parallel()
	for kept, other := range map[string]string{"Kettles": "Teapots", "Teapots": "Kettles"} {
		h, _ := beginOnAQuestion(t)
		h.resize(99, 60).openTab("Inbox").idle().press("/").write("red " + kept).press("enter s").idle().press("esc esc")
		rows := func() []string { return regexp.MustCompile(`\w+ (Kettles|Teapots)`).FindAllString(h.frame(), 9) }
		below := rows()[1:]
		if !strings.HasSuffix(below[0], kept) || !strings.HasSuffix(below[6], other) {
			t.Errorf("after keeping %s: %q", kept, below)
		}
		next := rows()[1]
		h.press("x").idle().selects(next)
	}
}

func TestTheInboxShowsWhereLikelyPapersEnd(t *testing.T) {
	t.Parallel()
	h, _ := beginOnAQuestion(t)
	h.resize(99, 60).openTab("Inbox").idle().keepNext("kettles").keepNext("kettles").keepNext("kettles").lacks("less like")
	h.search("moss").press("X").idle()
	h.openTab("Inbox").idle().press("S").idle().press("S").idle()
	h.showsInOrder("Kettles", "less like what you kept", "Teapots").shows("2 likely")
	h.press("x x").idle().shows("no likely ones are left")
}

func TestCitationsAreAskedForAndAnOutageIsSaid(t *testing.T) {
	t.Parallel()
	h, r := beginOnAQuestion(t)
	r.Arxiv.Cite("2401.20003", standin.Citer{ID: "2401.10000"})
	h.openTab("Inbox").idle().press("/").write("red kettles").press("enter s esc").idle()
	h.press("I").shows("Semantic Scholar is sent ids").press("enter").idle()
	h.press("/").write("grey teapots").press("enter").shows("cited by Lund 2024").press("esc")

	r.Arxiv.FailUnder(standin.ScholarPath, standin.Unavailable)
	r.Clock.Advance(30 * 24 * time.Hour)
	h.press("ctrl+r").idle().shows("Some citation links are missing", "9 suggested")
}
