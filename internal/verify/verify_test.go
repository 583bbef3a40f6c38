package verify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/testkit/styles"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

func verifyText(t *testing.T, s *core.Service, text string) verify.Result {
	t.Helper()
	v, err := s.Verifier.Verify(t.Context(), []cite.Document{cite.Read("-", text)})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// verdicts reads as "mismatch title→2311.00007, exists": status, findings and suggestion.
func verdicts(v verify.Result) string {
	var all []string
	for _, c := range v.Citations {
		verdict := string(c.Status)
		for _, f := range c.Findings {
			verdict += " " + f.Code
		}
		if c.Suggested != nil {
			verdict += "→" + c.Suggested.ID.Base
		}
		all = append(all, verdict)
	}
	return strings.Join(all, ", ")
}

func linkTo(title, id string) string { return "- [" + title + "](https://arxiv.org/abs/" + id + ")\n" }

func linksTo(papers []arxiv.Paper) (text string) {
	for _, p := range papers {
		text += linkTo(p.Title, p.ID.Base)
	}
	return text
}

// retitledPaper returns two versions that share neither title nor authors.
func retitledPaper() (first, second arxiv.Paper) {
	first = sample.Paper("2402.00001", "Folding Laundry with Soft Robot Hands", "We fold.", "Ann Smith")
	second = sample.Paper("2402.00001", "Textile Manipulation by Compliant Grippers", "We grip.", "Bo Jones")
	second.ID.Version, second.Updated = 2, first.Updated.AddDate(0, 1, 0)
	return first, second
}

func TestVerifySoundIDsTakeFewRequestsAndThenNone(t *testing.T) {
	t.Parallel()
	papers := sample.Numbered(400)
	r := rig.New(t, papers)
	expect.Equal(t, "verified", verifyText(t, r.Service, linksTo(papers)).Summary.Verified, 400)
	first := len(r.Arxiv.Requests())
	expect.Equal(t, "at most 3 requests", first <= 3, true)
	expect.Equal(t, "verified again", verifyText(t, r.Reopen(t), linksTo(papers)).Summary.Verified, 400)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), first)
}

func TestVerifyResumesAfterAnOutage(t *testing.T) {
	t.Parallel()
	papers := sample.Numbered(400)
	r := rig.New(t, papers)
	r.Arxiv.Fail(standin.Healthy)
	r.Arxiv.FailAlways(standin.Reset)
	v := verifyText(t, r.Service, linksTo(papers))
	if s := v.Summary; s.Verified == 0 || s.Unchecked == 0 || s.Verified+s.Unchecked != 400 {
		t.Fatal(s)
	}
	expect.Equal(t, "outcome", v.Outcome(true), fault.Unanswered)
	expect.Note(t, v.Notes, "A rerun asks only for what is missing")

	r.Arxiv.FailAlways(standin.Healthy)
	r.Clock.Advance(10 * time.Minute)
	before := len(r.Arxiv.Requests())
	expect.Equal(t, "verified", verifyText(t, r.Reopen(t), linksTo(papers)).Summary.Verified, 400)
	expect.Equal(t, "ids asked for again", strings.Count(fmt.Sprint(r.Arxiv.Requests()[before:]), "2301."), v.Summary.Unchecked)
}

func TestVerifyNeverTakesAFaultForAbsence(t *testing.T) {
	t.Parallel()
	for _, fault := range []standin.Fault{
		standin.ServerError, standin.TooManyRequests, standin.RateExceededOK, standin.NotAcceptable,
		standin.EmptyBody, standin.LoginPage, standin.EmptyPage, standin.ShortPage, standin.Truncated,
	} {
		r := rig.New(t, sample.Papers())
		r.Arxiv.FailAlways(fault)
		expect.Equal(t, string(fault), verdicts(verifyText(t, r.Service, "arXiv:2403.00012")), "unchecked")
	}
}

func TestVerifySuggestsThePaperWithTheCitedTitle(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	v := verifyText(t, r.Service, linkTo("Reward Models Are Overconfident", "2207.00003")+linkTo("A Survey of Sensor Calibration", "2207.09999")+
		linkTo("Calibration After Preference Tuning", "2403.XXXXX")+linkTo("Folding Laundry with Soft Robot Hands", "1906.00005")+
		"\n@article{k, title = {Perfect Calibration for Free}, journal = {arXiv preprint}}\n@book{b, title = {Reward Tea}}")
	expect.Equal(t, "verdicts", verdicts(v), "mismatch title→2311.00007, not_found→2207.00003, invalid→2403.00012, mismatch title")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 2)
	expect.Equal(t, "not checked", v.Summary.NotChecked, 2)
	if found := v.NotChecked[0].Suggested; found == nil || found.ID.String() != "2105.00009v1" || v.NotChecked[1].Suggested != nil {
		t.Errorf("entries without an id: %+v", v.NotChecked)
	}
}

func TestVerifyBatchesVersionsAndTitleSearches(t *testing.T) {
	t.Parallel()
	papers := sample.Numbered(60)
	text := ""
	for _, p := range papers[:30] {
		p.ID.Version = 2
		papers, text = append(papers, p), text+linkTo("Folding Laundry with Soft Robot Hands "+p.Authors[0], p.ID.Base)
	}
	r := rig.New(t, papers)
	expect.Equal(t, "mismatches", verifyText(t, r.Service, text).Summary.Mismatch, 30)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 4) // one confirms that no paper has the titles
	verifyText(t, r.Service, text)
	expect.Equal(t, "requests after a rerun", len(r.Arxiv.Requests()), 4)
}

func TestVerifyConsultsEarlierVersions(t *testing.T) {
	t.Parallel()
	first, second := retitledPaper()
	text := "Smith, A. (2024). " + first.Title + ". arXiv:2402.00001."
	r := rig.New(t, []arxiv.Paper{first, second})
	expect.Equal(t, "by its first title", verdicts(verifyText(t, r.Service, text)), "verified retitled")
	expect.Equal(t, "with its version", verdicts(verifyText(t, r.Service, linkTo(first.Title, "2402.00001v1"))), "verified superseded")
	expect.Equal(t, "the latest", verifyText(t, r.Service, "arXiv:2402.00001v999").Citations[0].Findings[0].Actual, "2402.00001v2")

	r = rig.New(t, []arxiv.Paper{first, second})
	r.Arxiv.Fail(standin.Healthy)
	r.Arxiv.FailAlways(standin.BadGateway)
	expect.Equal(t, "when they cannot be had", verdicts(verifyText(t, r.Service, text)), "unchecked title authors")
}

func TestVerifyAccusesOnlyOnAFreshRecord(t *testing.T) {
	t.Parallel()
	first, second := retitledPaper()
	r := rig.New(t, []arxiv.Paper{first})
	verifyText(t, r.Service, "arXiv:2402.00001")
	r.Arxiv.Add(second)
	r.Clock.Advance(20 * time.Hour)
	text := linkTo(second.Title, "2402.00001v2")

	offline := verifyText(t, r.Reopen(t, rig.Offline), text+linkTo(first.Title, "2402.00001")+linkTo("paper", "2402.00002"))
	expect.Equal(t, "offline", verdicts(offline), "unchecked title version, verified, unchecked")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 1)
	expect.Equal(t, "online", verdicts(verifyText(t, r.Service, text)), "verified")
}

func TestVerifyTellsRightFromWrongInEveryStyle(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	latest := map[string]arxiv.Paper{}
	var ids []string
	for _, p := range demo.Papers(r.Clock.Now()) {
		// Free text in a script without spaces may be a translated title, and is never accused.
		latest[p.ID.Base] = p
		if !slices.Contains(ids, p.ID.Base) && strings.Contains(p.Title, " ") {
			ids = append(ids, p.ID.Base)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, style := range styles.All() {
		const each = 12
		random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
		var citations []styles.Citation
		for i, id := range ids[:each] {
			citations = append(citations, styles.Citation{Paper: latest[ids[i+i%2*each]], ID: id})
		}
		got := verifyText(t, r.Service, style.Document(citations)).Citations
		if len(got) != each {
			t.Fatalf("%s: found %d citations", style.Name, len(got))
		}
		for i, c := range got {
			if want := []judge.Status{judge.Verified, judge.Mismatch}[i%2]; c.ID != ids[i] || c.Status != want {
				t.Errorf("%s: %s is %s, want %s %s: %s\n%+v", style.Name, c.ID, c.Status, ids[i], want, c.Cited.Text, c.Reference.Titles)
			}
		}
	}
}
