package arxiv_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

func TestLookupMatchesByID(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	got, err := arxiv.NewClient(options).Lookup(t.Context(),
		ids("2401.00006v7 2401.09999 2401.00001 2401.00006v1 2401.00006 2401.00001 2401.00001v9"))
	if err != nil || len(got.Found) != 4 || !slices.Equal(got.Missing, ids("2401.09999 2401.00001v9")) || len(server.Requests()) != 1 {
		t.Fatalf("got %+v, %v in %d requests", got, err, len(server.Requests()))
	}
	for id, title := range map[string]string{"2401.00006v1": "First title", "2401.00006v7": "Seventh title", "2401.00006": "Seventh title"} {
		if p := got.Found[mustID(id)]; p.Title != title {
			t.Errorf("%s is %q, want %q", id, p.Title, title)
		}
	}
}

func TestLookupBatchesByURLLength(t *testing.T) {
	t.Parallel()
	var papers []arxiv.Paper
	var asked []arxiv.ID
	for i := range 500 {
		papers = append(papers, record(fmt.Sprintf("2401.%05dv1", i+1), "Paper", 1, "cs.LG", "Mei Lin"))
		asked = append(asked, papers[i].ID.Latest())
	}
	server, options := serve(t, papers)
	client := arxiv.NewClient(options)
	if got, err := client.Lookup(t.Context(), asked); err != nil || len(got.Found) != 500 || len(server.Requests()) != 2 {
		t.Errorf("found %d in %d requests, %v", len(got.Found), len(server.Requests()), err)
	}

	server.Fail(standin.Healthy, standin.LoginPage)
	got, err := client.Lookup(t.Context(), asked)
	if !arxiv.Unavailable(err) || len(got.Found) != len(client.Batches(asked)[0]) || len(got.Missing) > 0 {
		t.Errorf("with the second batch lost: found %d, missing %d, %v", len(got.Found), len(got.Missing), err)
	}
}

func TestLookupRefusesAnIDThatArxivWouldMisread(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	for _, base := range []string{"", "math.GT/0309136", "2401.00001&start=5"} {
		_, err := arxiv.NewClient(options).Lookup(t.Context(), []arxiv.ID{{Base: base}})
		wantError(t, err, arxiv.CodeBadID, "ParseID")
	}
	if len(server.Requests()) > 0 {
		t.Error("a request was sent")
	}
}

func TestLookupDistrustsAnAnswerToAnotherQuestion(t *testing.T) {
	t.Parallel()
	_, options := serve(t, library())
	options.APIURL += "?id_list=2401.00002"
	got, err := arxiv.NewClient(options).Lookup(t.Context(), ids("2401.00001"))
	if wantError(t, err, arxiv.CodeParse, "not asked for"); len(got.Missing) > 0 {
		t.Errorf("called %v missing", got.Missing)
	}
}
