package suggest_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// sentInARound returns all that the services get, for a user who has kept some of 300 papers and then marked a draft, unless its mark is nil.
func sentInARound(t *testing.T, kept int, m *paper.Mark) string {
	var papers []arxiv.Paper
	var ids []string
	metals, parts := strings.Fields("copper steel glass clay iron"), strings.Fields("lids spouts handles whistles coils bases filters")
	for i := range 300 {
		p := rig.Invented(i+1, fmt.Sprintf("Kettles of %s with %s", metals[i%5], parts[i%7]), "cs.CL", "Ada Lund")
		p.Abstract = fmt.Sprintf("Boiling water under %s, as in trial%d.", parts[i%3], i)
		papers, ids = append(papers, p), append(ids, p.ID.Base)
	}
	r := rig.New(t, papers)
	mark(t, r, paper.Kept, strings.Join(ids[:kept], " "))
	if m != nil {
		const title = "Secret kettles of iron with filters"
		r.Clock.Advance(time.Second)
		entry := paper.NewEntry(paper.Details{Title: title, Abstract: title})
		got, err := r.Service.Library.Keep(t.Context(), library.KeepArgs{Entries: []library.Incoming{{Entry: entry}}})
		expect.NoError(t, err)
		_, err = r.Service.Library.Mark(t.Context(), got.Papers, library.Change{Mark: m})
		expect.NoError(t, err)
	}

	sent := make(chan string, 100)
	recorder := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		sent <- fmt.Sprintf("%s %s\n", request.URL, body)
		request.Body = io.NopCloser(bytes.NewReader(body))
		r.Arxiv.ServeHTTP(w, request)
	}))
	defer recorder.Close()
	suggested(t, r.Reopen(t, func(c *config.Config) {
		addresses := standin.Addresses(recorder.URL)
		c.APIURL, c.ScholarURL = addresses["api_url"], addresses["scholar_url"]
	}), 20)
	var all strings.Builder
	for len(sent) > 0 {
		all.WriteString(<-sent)
	}
	return all.String()
}

func TestADraftChangesNothingThatIsSent(t *testing.T) {
	t.Parallel()
	for _, kept := range []int{3, 200} { // with 200, a draft takes the place of one among those that are learnt from
		without := sentInARound(t, kept, nil)
		expect.Equal(t, "requests to Semantic Scholar", strings.Count(without, standin.ScholarPath), 2)
		for _, m := range []paper.Mark{paper.Kept, paper.Dismissed, paper.Unmarked} {
			with := sentInARound(t, kept, &m)
			if with != without {
				t.Errorf("with %d papers kept and a draft marked %q, this was sent:\n%s\nand without the draft:\n%s", kept, m, with, without)
			}
		}
	}
}
