package benchmarks

import (
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

var showHeldOut = flag.Bool("held-out", false, "with -v, also list the misses in the half that is kept out of tuning")

func verifiedAll(tb testing.TB, r *rig.Rig, documents ...cite.Document) verify.Result {
	tb.Helper()
	v, err := r.Service.Verifier.VerifyWith(tb.Context(), documents, verify.Options{All: true})
	expect.NoError(tb, err)
	return v
}

// entry gives the checker no key and no address, and no id that the data lacks.
func (l labelled) entry(covered map[string]bool) string {
	text := "@" + l.Type + "{item,\n"
	for _, name := range slices.Sorted(maps.Keys(l.Fields)) {
		value := l.Fields[name]
		id, isArxivs := strings.CutPrefix(strings.ToLower(value), "10.48550/arxiv.")
		if name != "url" && (!isArxivs || covered[id]) {
			value += strings.Repeat("}", max(strings.Count(value, "{")-strings.Count(value, "}"), 0))
			text += "  " + name + " = {" + value + "},\n"
		}
	}
	return text + "}\n"
}

func referencesInScope(tb testing.TB) []labelled {
	outOfScope, err := os.ReadFile(testkit.Data(tb, "labelled/references-dev-out-of-scope.txt"))
	expect.NoError(tb, err)
	return slices.DeleteFunc(jsonLines[labelled](tb, "labelled/references-dev.jsonl"), func(l labelled) bool {
		return strings.Contains(string(outOfScope), l.Key)
	})
}

// referenceScore counts an unchecked entry as a miss.
type referenceScore struct {
	flagged, byAbsence        tally // of fakes
	verified, doubted, errors tally // of real entries
}

func (s *referenceScore) add(item labelled, c verify.Citation) (isMiss bool) {
	flagged := c.Severity() == verify.Failed || c.Severity() == verify.Doubted
	if item.Label != "VALID" {
		s.byAbsence.add(flagged && c.Work == nil && c.Record == nil)
		return !s.flagged.add(flagged)
	}
	s.errors.add(c.Severity() == verify.Failed)
	s.doubted.add(flagged)
	return !s.verified.add(c.Status == judge.Verified) || flagged
}

// measureReferences scores one half of the entries, which are split by their keys.
func measureReferences(tb testing.TB, heldOut bool) (score referenceScore) {
	items := slices.DeleteFunc(referencesInScope(tb), func(l labelled) bool { return (crc32.ChecksumIEEE([]byte(l.Key))%2 == 1) != heldOut })
	_, covered := realPapers(tb)
	var documents []cite.Document
	for _, item := range items {
		documents = append(documents, cite.Read(item.Key+".bib", item.entry(covered)))
	}
	judged := map[string]verify.Citation{}
	for _, c := range verifiedAll(tb, realRig(tb), documents...).Citations {
		judged[c.File] = c
	}
	for _, item := range items {
		c, isJudged := judged[item.Key+".bib"]
		if !isJudged {
			c = verify.Citation{Place: verify.Place{File: item.Key}, Status: judge.Unchecked}
		}
		if score.add(item, c) && (!heldOut || *showHeldOut) {
			show(item.Label+" "+item.Kind, c)
		}
	}
	return score
}

func (s referenceScore) report(b *testing.B, half string) {
	s.flagged.report(b, half+"-fakes-flagged")
	s.byAbsence.report(b, half+"-fakes-flagged-by-absence")
	s.verified.report(b, half+"-real-verified")
	s.doubted.report(b, half+"-real-flagged")
	s.errors.report(b, half+"-real-with-error")
}

func BenchmarkReferences(b *testing.B) {
	measureReferences(b, false).report(b, "tuning")
	measureReferences(b, true).report(b, "held-out")
}

// BenchmarkReferenceRequests verifies bibliographies of 60 labelled entries, over half of them fakes, twice each.
func BenchmarkReferenceRequests(b *testing.B) {
	const size, lists = 60, 10
	items := referencesInScope(b)
	_, covered := realPapers(b)
	r := realRig(b)
	var first, again []int
	for list := range slices.Chunk(items[:size*lists], size) {
		text := ""
		for _, item := range list {
			text += item.entry(covered)
		}
		for _, counts := range []*[]int{&first, &again} {
			before := len(r.Arxiv.Requests())
			verifiedAll(b, r, cite.Read("refs.bib", text))
			*counts = append(*counts, len(r.Arxiv.Requests())-before)
		}
	}
	fmt.Println("requests:", first, "and again:", again)
	b.ReportMetric(float64(slices.Max(first)), "most-requests")
	b.ReportMetric(float64(slices.Max(again)), "most-requests-again")
}

// BenchmarkRealBibliographies counts the statuses of the entries that have no arXiv id; -v lists each flag that has a record.
func BenchmarkRealBibliographies(b *testing.B) {
	v := verifiedAll(b, realRig(b), realDocuments(b)...)
	counts := map[string]int{"left alone": len(v.NotChecked)}
	for _, c := range v.Citations {
		if c.ID != "" {
			continue
		}
		counts[string(c.Status)]++
		if c.Severity() == verify.Failed || c.Severity() == verify.Doubted && c.Work != nil {
			counts["flagged with a record or an error"]++
			show("FLAGGED", c)
		}
	}
	fmt.Println(counts)
}
