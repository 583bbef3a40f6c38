package ui

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// Titles of today's papers, the newest first.
const (
	glue    = "Glue for Tall Widgets"
	kettles = "Kettles That Boil Faster"
	drift   = "Calibration of Reward Models Under Drift"
	zebras  = "Counting Zebras From Orbit"
)

func announce(r *rig.Rig, id, title, abstract string) {
	p := sample.Paper(id, title, abstract, "Pell Hartigane")
	p.Published = r.Clock.Now().Add(-20 * time.Hour)
	p.Updated = p.Published
	r.Arxiv.Announce(r.Clock.Now(), p)
}

func beginBeforeFollowing(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	announce(r, "2603.00004", glue, "We stack widgets.")
	announce(r, "2603.00003", kettles, "We heat water.")
	announce(r, "2603.00002", drift, "The calibration of reward models decays as preference data drifts.")
	announce(r, "2603.00001", zebras, "We count stripes.")
	return h, r
}

func (h *harness) follow(what string) *harness {
	h.tb.Helper()
	return h.openTab("Inbox").press("F").paste(what).press("enter").idle()
}

func beginOnInbox(t *testing.T) (*harness, *rig.Rig) {
	h, r := beginBeforeFollowing(t)
	return h.follow("cs.LG"), r
}

// keepThree keeps tuning, reward and sensor.
func (h *harness) keepThree() *harness {
	h.tb.Helper()
	return h.search("calibration ANDNOT ti:drift").press("S").idle().press("s s s")
}

// lists checks the whole inbox, in order.
func (h *harness) lists(titles ...string) *harness {
	h.tb.Helper()
	width, height := h.width, h.height
	h.resize(99, 99).showsInOrder(titles...)
	if header := strings.Fields(strings.Split(h.frame(), "\n")[1]); header[0] != strconv.Itoa(len(titles)) {
		h.tb.Fatalf("the inbox should hold only %q:\n%s", titles, h.frame())
	}
	return h.resize(width, height)
}

func TestInboxHoldsEachPaperOnceAndSaysWhy(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.shows("Inbox 4", "new in cs.LG", "newest first").follow("widgets").lists(glue, kettles, drift, zebras).shows("new in cs.LG", "matches “widgets”")
}

func TestInboxDecisionsAdvance(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.press("s").selects(kettles).press("x").selects(drift).shows("Inbox 2", "Shortlist 1")
	h.press("u").selects(kettles).lists(kettles, drift, zebras)
}

func TestInboxDismissTheRestAndUndo(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.press("s X").shows("Dismissed 3 papers", "Nothing is left to decide", "Shortlist 1")
	h.press("ctrl+r").idle().press("u").idle().lists(kettles, drift, zebras)
}

func TestInboxRanksByWhatWasKept(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.keepThree().openTab("Inbox").idle().selects(drift).shows("best first", "like kept:")
	h.press("S").idle().lists(glue, kettles, drift, zebras).lacks("like kept:").press("S").idle().selects(drift)
}

func TestInboxHoldsStillDownToTheCursor(t *testing.T) {
	t.Parallel()
	h, r := beginOnInbox(t)
	h.press("j").keepThree().openTab("Inbox").idle()

	const margins = "Margins of Reward Models"
	r.Clock.Advance(24 * time.Hour)
	announce(r, "2603.00005", margins, "We narrow them.")
	if err := r.Reopen(t).Inbox.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.waitFor("Inbox 5").idle().showsInOrder(glue, kettles, drift, zebras).showsInOrder(margins, zebras).selects(kettles)
	h.press("ctrl+r").idle().shows("best first").showsInOrder(drift, glue).showsInOrder(margins, glue)
}

func TestInboxDropsWhatAnotherProcessUnfollowed(t *testing.T) {
	t.Parallel()
	h, r := beginOnInbox(t)
	if _, err := r.Reopen(t).Inbox.RemoveFollow(t.Context(), "cs.LG"); err != nil {
		t.Fatal(err)
	}
	h.waitFor("You follow nothing yet").lists()
}

func TestNewsOfAKeptPaperIsSettledByKeeping(t *testing.T) {
	t.Parallel()
	h, r := beginOnInbox(t)
	h.search("lidar").press("s")
	revised := sample.Papers()[2]
	revised.ID, revised.Updated = arxiv.ID{Base: revised.ID.Base, Version: 2}, r.Clock.Now()
	r.Arxiv.Add(revised)
	r.Clock.Advance(48 * time.Hour)

	h.openTab("Inbox").press("ctrl+r").idle().selects(sensor).shows("it has a new version, v2")
	r.Clock.Advance(time.Minute)
	h.press("X").lists(sensor).press("s").lists().shows("Shortlist 1").press("u").lists(sensor)
	h.press("s ctrl+r").idle().lists()
}

func TestInboxCatchesUpAfterAnOutage(t *testing.T) {
	t.Parallel()
	h, r := beginBeforeFollowing(t)
	r.Arxiv.FailAlways(standin.BadGateway)
	h.follow("cs.LG").shows("could not be refreshed", "cs.LG is not up to date").lacks("Nothing is left")
	r.Arxiv.FailAlways(standin.Healthy)
	r.Clock.Advance(24 * time.Hour)
	h.press("ctrl+r").idle().lists(glue, kettles, drift, zebras).lacks("not up to date")
}

func TestFollowFromSearch(t *testing.T) {
	t.Parallel()
	h, _ := beginBeforeFollowing(t)
	h.search("zebras").press("F").shows("this search · zebras").press("enter").idle().shows("Following “zebras”", "Inbox 1").openTab("Inbox").idle().lists(zebras)
}

func TestInboxRefreshesAtStart(t *testing.T) {
	t.Parallel()
	_, r := beginBeforeFollowing(t)
	service := r.Reopen(t)
	if _, err := service.Inbox.AddFollow(t.Context(), library.SearchArgs{Query: "kettles"}); err != nil {
		t.Fatal(err)
	}
	launch(t, service, Options{}).waitFor("Inbox 1").openTab("Inbox").idle().lists(kettles)
}

func TestSimilarPapersAndTheWayBack(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.search("calibration").openTab("Inbox").idle().press("j j m").idle().shows("similar to", reward)
	h.press("S").shows("cannot be sorted", reward).press("ctrl+r").idle().shows(reward)
	h.press("esc").shows("4 to decide").selects(drift)
}

func TestGoldenInbox(t *testing.T) {
	t.Parallel()
	for name, reach := range map[string]func(*harness){
		"no-follows": func(h *harness) { h.openTab("Inbox") },
		"newest":     func(h *harness) { h.follow("cs.LG") },
		"ranked":     func(h *harness) { h.keepThree().follow("cs.LG") },
		"done":       func(h *harness) { h.follow("cs.LG").press("X") },
	} {
		t.Run(name, func(t *testing.T) {
			h, _ := beginBeforeFollowing(t)
			reach(h)
			goldenFrames(t, h)
		})
	}
}

func TestArrivalsGoInOrderUnderThePaperOnShow(t *testing.T) {
	t.Parallel()
	h, r := beginOnInbox(t)
	const margins = "Margins of Reward Models"
	r.Clock.Advance(24 * time.Hour)
	announce(r, "2603.00005", margins, "We narrow them.")
	if err := r.Reopen(t).Inbox.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.waitFor("Inbox 5").idle().lists(glue, margins, kettles, drift, zebras).selects(glue)
}

func TestInboxRanksOnceThreeAreKept(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.press("s s").idle().shows("until you have kept 3").press("s").idle().shows("best first")
}

func TestUnfollow(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.follow("cs.RO").press("U tab enter").idle().shows("No longer following cs.RO").lists(glue, kettles, drift, zebras)
	h.press("U enter").idle().shows("You follow nothing yet")
	h.press("u").idle().shows("Following cs.LG again").lists(glue, kettles, drift, zebras)
}

func TestFollowAnAuthor(t *testing.T) {
	t.Parallel()
	for way, keys := range map[string]func(*harness){
		"of the selected paper": func(h *harness) { h.search("zebras").press("F down") },
		"by name":               func(h *harness) { h.openTab("Inbox").press("F").paste("Pell Hartigane") },
	} {
		t.Run(way, func(t *testing.T) {
			h, _ := beginBeforeFollowing(t)
			keys(h)
			h.shows("▌ the author Pell Hartigane").press("enter").idle().shows("Inbox 4")
		})
	}
}

func TestInboxFilters(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.follow("widgets")
	h.press("V /").write("stripe").lacks("selected").lists(zebras).shows("1 of 4 to decide", "Inbox 4")
	h.press("esc /").write("ripes").lists().shows("Nothing undecided matches")
	h.press("esc f").shows("4  everything", "1  “widgets”").press("down down enter").lists(glue).shows("only “widgets”")
	h.press("X").hasStored(0, 1).press("esc").press("esc").lists(kettles, drift, zebras)
}
