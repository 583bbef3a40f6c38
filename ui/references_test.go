package ui

import (
	"testing"

	"github.com/papersift/papersift/internal/standin"
)

const absent = "Forecasts without tears"

func TestEveryReferenceIsListed(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	h.resize(140, 40).press("L").idle().shows("3 papers · 1 with no record").selects(reward)
	h.showsInOrder("1   "+sensor, "2   "+reward, "4   "+online, "with no arXiv record", absent, "arXiv has no paper 2101.09999 · A. Fenwicker · 2021")
	h.press("s x").hasStored(1, 1).shows("★ "+reward).selects(absent).press("x").shows("no record to act on").hasStored(1, 1)
	h.press("/").paste("[3]").press("enter").selects(absent).lacks(reward).press("esc").shows(reward)
	if asked := bodyRequests(r); len(asked) != 1 {
		t.Errorf("asked for %q", asked)
	}
}

func TestATrailOfPapersIsRetraced(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.goTo("results").press("L").idle().press("w").idle().shows("Margin 1.").press("L").idle().selects(tuning)
	h.press("s 3").shows("1 kept").press("1").shows("References of " + reward)
	h.press("m").idle().shows("Papers like").press("esc").shows("References of " + reward)
	h.press("esc").shows("Margin 1.").press("esc").selects(reward)
	h.press("esc").startsWith("3 Results").shows("★ " + tuning).press("esc").shows("5 hits")
}

func TestEntryWithNoRecordIsSearchedFor(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.press("L").idle().press("j j w").idle().shows("/ " + absent)
	h.press("esc").selects(absent)
}

func TestReferencesInAnOutage(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	r.Arxiv.FailAlways(standin.BadGateway)
	h.resize(140, 40).press("L").idle().shows(reward, "may well exist", "2101.09999 could not be looked up").lacks("has no paper")
}

func TestVerifyingTheReferences(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.verify("arXiv:1906.00005").openTab("Search").resize(140, 40)
	h.press("A").idle().shows("references of 2403.00012v2", "1 wrong", "3 verified", "2101.09999  line 3", "esc back")
	h.press("j j w").idle().shows("Margin 1.").press("esc esc").shows("Opening 1.")
	h.openTab("Verify").shows("1906.00005").lacks("2101.09999")
}
