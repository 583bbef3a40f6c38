package ui

import (
	"testing"
	"time"
)

// beginOnShortlist lists tuning, reward and sensor, with sensor kept last and reward first.
func beginOnShortlist(t *testing.T) *harness {
	h, r := beginOnResults(t)
	for _, keys := range []string{"g j s", "g t m i n e enter s", "j n o d d enter s"} {
		h.press(keys)
		r.Clock.Advance(time.Second)
	}
	return h.openTab("Shortlist")
}

func TestShortlistSort(t *testing.T) {
	t.Parallel()
	h := beginOnShortlist(t)
	h.shows("3 kept", "latest kept first").showsInOrder(sensor, tuning, reward)
	h.press("S").shows("newest first").showsInOrder(tuning, reward, sensor).selects(tuning)
	h.press("S").shows("by title").showsInOrder(sensor, tuning, reward)
	h.press("S").shows("by first author").showsInOrder(reward, tuning, sensor)
}

func TestShortlistFilter(t *testing.T) {
	t.Parallel()
	h := beginOnShortlist(t)
	for filter, title := range map[string]string{"REWARD models": reward, "ines": tuning, "#mine": tuning, "odd": sensor, "2311.": reward} {
		h.press("/").write(filter).shows("1 of 3").press("enter").selects(title).press("esc").shows("3 kept")
	}
}

func TestEscapeClearsAFilterThatMatchesNothing(t *testing.T) {
	t.Parallel()
	for _, before := range []string{"go to the first", "enlarge"} {
		h := beginOnShortlist(t).choose(before).press("/").write("zeppelins").press("enter")
		h.shows("Nothing on the shortlist matches.", "clear the filter").press("esc").shows("3 kept")
	}
}

func TestDismissingFromTheShortlist(t *testing.T) {
	t.Parallel()
	h := beginOnShortlist(t)
	h.press("g j x").shows("2 kept").selects(reward).hasStored(2, 1)
	h.press("u").showsInOrder(sensor, tuning, reward).selects(tuning)
	h.press("x").openTab("Search").shows("✗ " + tuning)
}

func TestShortlistOpensOnWhatIsNew(t *testing.T) {
	t.Parallel()
	h := beginOnShortlist(t)
	h.press("G 1 3").selects(reward)
	h.press("1 G s 3").selects(online)
}

func TestTypingAddsATag(t *testing.T) {
	t.Parallel()
	beginOnShortlist(t).press("j t").write("new").press("enter").shows("#mine #new")
}
