package ui

import (
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestOutageIsNeverNoHits(t *testing.T) {
	t.Parallel()
	for _, fault := range []standin.Fault{standin.ServerError, standin.TooManyRequests, standin.LoginPage, standin.Reset} {
		t.Run(string(fault), func(t *testing.T) {
			h, r := beginOnResults(t)
			r.Arxiv.FailAlways(fault)
			h.search("zeppelins").shows("arXiv could not answer, and nothing that you have seen before matches.").lacks("No hits", "demo")
			h.search("1906.00005").shows("arXiv could not answer").lacks("no paper")
			h.search("lidar").shows("library only", "arXiv could not answer").selects(sensor)
		})
	}
}

func TestRetryAfterOutage(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	r.Arxiv.FailAlways(standin.BadGateway)
	h.search("lidar").shows("HTTP 502")
	r.Arxiv.FailAlways(standin.Healthy)
	h.press("ctrl+r").idle().selects(sensor).lacks("HTTP 502")
}

func TestDemoIsOneKeyAwayOnlyWhenOffered(t *testing.T) {
	t.Parallel()
	takes := func(t *testing.T, h *harness, want bool) {
		t.Helper()
		h.press("D").idle()
		if h.quit != want {
			t.Errorf("quit %v, want %v", h.quit, want)
		}
	}
	t.Run("outage", func(t *testing.T) {
		h, r := begin(t, nil)
		r.Arxiv.FailAlways(standin.Reset)
		takes(t, h.search("lidar").shows("no papers are stored yet", "try the demo"), true)
	})
	t.Run("offline", func(t *testing.T) {
		h, _ := begin(t, nil, func(c *config.Config) { c.Offline = true })
		takes(t, h.shows("You are offline", "try the demo"), true)
	})
	t.Run("healthy", func(t *testing.T) {
		h, _ := begin(t, nil)
		takes(t, h.search("lidar").lacks("demo"), false)
	})
}

func TestOfflineSearchesTheLibrary(t *testing.T) {
	t.Parallel()
	_, r := beginOnResults(t)
	h := launch(t, r.Reopen(t, func(c *config.Config) { c.Offline = true }), Options{Query: "lidar"})
	h.shows("offline", "library only").selects(sensor)
	h.search("lookup table").shows("No hits among the papers that you have seen before.", "arXiv was not asked")
	wantRequests(t, r, 2)
}
