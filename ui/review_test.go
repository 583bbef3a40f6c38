package ui

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/skill"
)

func TestReviewStandsBesideTheVerdicts(t *testing.T) {
	t.Parallel()
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"message": {"content": "{\"assessment\": \"disagrees\", \"reasoning\": \"Too narrow.\"}"}}]}`)
	}))
	defer endpoint.Close()
	h, r := beginOnReview(t)
	h.press("R").waitFor("family of test-model is unknown")

	service := r.Reopen(t, func(c *config.Config) { c.Reviewers = []config.Route{{BaseURL: endpoint.URL, Model: "claude-x"}} })
	if _, err := service.Checks.Review(t.Context(), check.ReviewArgs{CheckID: "1", ExecutorFamily: "acme"}); err != nil {
		t.Fatal(err)
	}
	h = launch(t, service, Options{}).resize(140, 40).openTab("Checks").shows("test-model: mixed · reviewer: disagrees", "Too narrow.")
	h.press("R").write("Why so?").press("enter").waitFor("Reply: Why so?")
	if c := storedCheck(t, r, "1"); len(c.Reviews) != 2 || c.Verdict != skill.Mixed || c.HumanVerdict != "" {
		t.Errorf("got %+v", c)
	}
}

func TestOnlyAnUnfinishedCheckCanBeDiscarded(t *testing.T) {
	t.Parallel()
	h, _ := beginOnReview(t)
	h.press("x").shows("stays", "1 check")
	h.press("c").write("Tea helps sleep").press("enter").idle().press("esc esc").shows("2 checks")
	h.press("x").idle().shows("1 check").lacks("Tea helps sleep")
	h.press("u").idle().shows("2 checks").selects("Tea helps sleep")
}
