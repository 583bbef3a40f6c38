package verify_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

const twoEntries = "@article{a, $WEATHER, doi = {10.99999/jip.2016.31}}\n@article{b, $INVENTED}"

func bibliography(text string) []cite.Document {
	return []cite.Document{cite.Read("refs.bib", inPrint.Replace(text))}
}

func TestResultsComeWhileACatalogIsSlowAndAStopKeepsThem(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	r.Arxiv.FailUnder(standin.DBLPPath, standin.Stall)
	ctx, stop := context.WithCancel(t.Context())
	var left atomic.Int64
	ctx = progress.OnStep(ctx, func(step progress.Step) {
		if step.Stage == "asking dblp" {
			left.Store(int64(step.Left))
		}
	})
	v, err := r.Service.Verifier.VerifyWith(ctx, bibliography(twoEntries), verify.Options{All: true, SoFar: func(v verify.Result) {
		if verdictsOf(v) == "verified retracted:warning, unchecked" && left.Load() > 0 {
			stop()
		}
	}})
	expect.Equal(t, "error", err, context.Canceled)
	expect.Equal(t, "verdicts", verdictsOf(v), "verified retracted:warning, unchecked")
	expect.Note(t, []string{v.Citations[1].Reason}, "stopped")
}

func TestATimeLimitLeavesOnlyTheRestUnchecked(t *testing.T) {
	t.Parallel()
	const text = twoEntries + "\n@misc{c, $TUNING, eprint = {2403.90012}}"
	for stalled, want := range map[string]string{
		"/api":           "unchecked, unchecked, unchecked",
		standin.DBLPPath: "verified retracted:warning, unchecked, verified",
	} {
		r := rig.New(t, nil)
		if stalled != "/api" { // what is stored costs no time, however slow the machine
			verifyAll(t, r, strings.Replace(text, "@article{b, $INVENTED}", "", 1))
		}
		r.Arxiv.FailUnder(stalled, standin.Stall)
		v, err := r.Service.Verifier.VerifyWith(t.Context(), bibliography(text), verify.Options{All: true, Within: time.Second})
		expect.NoError(t, err)
		expect.Equal(t, stalled, verdictsOf(v), want)
		expect.Equal(t, "exit", v.Outcome(false), fault.Unanswered)
		expect.Note(t, v.Notes, "a repeat goes on")

		r.Arxiv.FailUnder(stalled, standin.Healthy)
		expect.Equal(t, "the repeat", verdictsOf(verifyAll(t, r, text)), "verified retracted:warning, unlisted, verified")
	}
}

func TestRetractionsThatCouldNotBeCheckedAreSaid(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	r.Arxiv.FailUnder(standin.CrossrefPath, standin.Unavailable)
	v := verifyAll(t, r, "@inproceedings{a, $WORDS, booktitle = {EMNLP}, year = 2024}", "@inproceedings{b, $SCALING, $PAIR, $ICML}")
	expect.Equal(t, "verdicts", verdictsOf(v), "verified, verified")
	expect.Equal(t, "summary", v.Summary.String(), "2 citations: 2 verified. Retractions were not checked for 1 paper.")
	expect.Equal(t, "exit", v.Outcome(false), fault.Unanswered)
}

func TestAnEmptyAnswerFromCrossrefHidesNoRetraction(t *testing.T) {
	t.Parallel()
	const entry = "@inproceedings{a, $WORDS, booktitle = {EMNLP}, year = 2024, doi = {10.99999/emnlp.2024.412}}"
	var isEmpty atomic.Bool
	isEmpty.Store(true)
	r := rig.New(t, nil)
	crossref := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if isEmpty.Load() {
			fmt.Fprint(w, `{"message": {"total-results": 0, "items": []}}`)
		} else {
			r.Arxiv.ServeHTTP(w, request)
		}
	}))
	defer crossref.Close()
	r.Service = r.Reopen(t, func(c *config.Config) { c.CrossrefURL = crossref.URL + standin.CrossrefPath })
	expect.Equal(t, "exit", verifyAll(t, r, entry).Outcome(false), fault.Unanswered)
	isEmpty.Store(false)
	expect.Equal(t, "exit once Crossref answers", verifyAll(t, r, entry).Outcome(false), fault.Done)
}

func TestAVenueIsNotDoubtedWhileDBLPIsSilent(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	r.Arxiv.FailUnder(standin.DBLPPath, standin.Unavailable)
	v := verifyAll(t, r, "@inproceedings{a, $TUNING, booktitle = {ICML}, year = 2024, eprint = {2403.90012}}")
	expect.Equal(t, "verdict", verdictsOf(v), "unchecked")
}

func TestOfflineACitationThatAgreesWithTheLibraryStands(t *testing.T) {
	t.Parallel()
	const entry = "@inproceedings{c, $TUNING, booktitle = {ICML}, year = 2024, eprint = {2403.90012}}"
	r := rig.New(t, nil)
	verifyText(t, r.Service, "arXiv:2403.90012")
	r.Service = r.Reopen(t, func(c *config.Config) { c.Offline = true })
	v := verifyAll(t, r, entry)
	expect.Equal(t, "status", v.Citations[0].Status, "verified")
	expect.Equal(t, "exit", v.Outcome(false), fault.Done)
	expect.Note(t, v.Notes, "compared only with arXiv's record")
}
