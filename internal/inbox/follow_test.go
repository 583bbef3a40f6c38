package inbox_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestAFollowCatchesUpAfterAWrongClock(t *testing.T) {
	t.Parallel()
	for _, search := range []library.SearchArgs{category("cs.CL"), {Authors: []string{"Mei Lin"}}} {
		r := following(t, search)
		arxivDay := 10
		r.Arxiv.SetClock(func() time.Time { return rig.March(arxivDay) })
		r.Arxiv.Announce(rig.March(10), rig.Submission("2603.00001", 9, "cs.CL"))
		expect.Equal(t, "with the right clock", refreshed(t, r, 10), "1")

		arxivDay = 14 // a Saturday, whose feed has no date to go by
		refreshed(t, r, 14+30)
		r.Arxiv.Announce(rig.March(16), rig.Submission("2603.00002", 15, "cs.CL"))
		r.Arxiv.Announce(rig.March(24), rig.Submission("2603.00003", 23, "cs.CL"))
		arxivDay = 24
		expect.Equal(t, "once it is right again", refreshed(t, r, 24), "123")
		follows, err := r.Service.Inbox.Follows(t.Context())
		expect.NoError(t, err)
		expect.Equal(t, "through", follows[0].Through.Format(time.DateOnly), "2026-03-24")
	}
}

func TestAFollowMadeUnderAWrongClock(t *testing.T) {
	t.Parallel()
	r := following(t)
	r.Clock.Set(rig.March(40))
	_, err := r.Service.Inbox.AddFollow(t.Context(), category("cs.CL"))
	expect.NoError(t, err)
	r.Arxiv.Announce(rig.March(9), rig.Submission("2603.00001", 8, "cs.CL"))
	expect.Equal(t, "inbox", refreshed(t, r, 11), "1")
}

func TestAListOfCategoriesIsAFollowOfEach(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		args library.SearchArgs
		want string
	}{
		{library.SearchArgs{Query: "cs.CL cs.LG"}, "[cs.CL cs.LG]"},
		{library.SearchArgs{Query: "cs.cl, hep-th and math"}, "[cs.CL hep-th math]"},
		{library.SearchArgs{Query: "cs.CL+cs.LG"}, "[cs.CL cs.LG]"},
		{library.SearchArgs{Query: "cs.CL OR stat.ML"}, "[cs.CL stat.ML]"},
		{category("cs.CL cs.LG"), "[cs.CL cs.LG]"},
		{library.SearchArgs{Query: `"cs.HC"，"cs.CY" cs.DB.`}, "[cs.HC cs.CY cs.DB]"},
		{library.SearchArgs{Query: "cs.CL node.js"}, "[“cs.CL node.js”]"},
		{library.SearchArgs{Query: "hep-th", Categories: []string{"cs.LG"}}, "[“hep-th”, cs.LG]"},
		{library.SearchArgs{Query: "math physics"}, "[“math physics”]"},
		{library.SearchArgs{Query: "cs.CL surveys"}, "[“cs.CL surveys”]"},
	} {
		follows, err := following(t).Service.Inbox.AddFollow(t.Context(), c.args)
		expect.NoError(t, err)
		var labels []string
		for _, f := range follows {
			labels = append(labels, f.Label)
		}
		expect.Equal(t, fmt.Sprint(c.args), fmt.Sprint(labels), c.want)
	}
	_, err := following(t).Service.Inbox.AddFollow(t.Context(), library.SearchArgs{Query: "cs.CL cs.LGG"})
	expect.Failure(t, err, "ARXIV_BAD_QUERY", fault.BadInput, "did you mean cs.LG")
}

func TestARefreshDoesNotWaitOutAnOutageForEveryFollow(t *testing.T) {
	t.Parallel()
	r := following(t, category("cs.CL", "cs.LG", "cs.AI", "cs.CV", "cs.RO", "cs.DB"),
		library.SearchArgs{Query: "kettles"}, library.SearchArgs{Query: "teapots"}, library.SearchArgs{Query: "urns"})
	r.Arxiv.FailAlways(standin.Stall)
	err := r.Reopen(t, func(c *config.Config) { c.TimeoutMS = 300 }).Inbox.Refresh(t.Context())
	expect.Failure(t, err, "ARXIV_TIMEOUT", fault.Unanswered, "8 more failed")
	if n := len(r.Arxiv.Requests()); n > 5 {
		t.Errorf("%d requests to three services", n)
	}
}

func TestOneFailingFollowHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	r := following(t, library.SearchArgs{Query: "teapots"}, library.SearchArgs{Query: "kettles"})
	r.Arxiv.Add(rig.Submission("2603.00001", 9, "cs.CL"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if strings.Contains(request.URL.RawQuery, "teapots") {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		r.Arxiv.ServeHTTP(w, request)
	}))
	defer server.Close()
	s := r.Reopen(t, func(c *config.Config) { c.APIURL = server.URL + "/api/query" })
	expect.Failure(t, s.Inbox.Refresh(t.Context()), "ARXIV_HTTP_ERROR", fault.Unanswered, "teapots")
	expect.Equal(t, "papers", len(inboxOf(t, s)), 1)
}
