package benchmarks

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/styles"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

var seed = flag.Uint64("seed", 23, "picks the records that the benchmarks cite")

// sample returns n of the records that have authors.
func sample(papers []arxiv.Paper, n int) []arxiv.Paper {
	var picked []arxiv.Paper
	for _, i := range rand.New(rand.NewPCG(*seed, 0)).Perm(len(papers)) {
		if len(picked) < n && len(papers[i].Authors) > 0 {
			picked = append(picked, papers[i])
		}
	}
	return picked
}

// unseen leaves out the records that the tagger may have been trained on.
func unseen(papers []arxiv.Paper) []arxiv.Paper {
	return slices.DeleteFunc(slices.Clone(papers), func(p arxiv.Paper) bool { return !testkit.HeldOut(p.Title) })
}

// styleAccuracy counts sound citations verified and warned of, and false ones called a mismatch.
type styleAccuracy struct{ right, warned, wrong tally }

// measureStyles cites real records in every style, half of them under
// another paper's id. The paper whose title is cited is then kept from the
// stand-in, so that no title search can help.
func measureStyles(b testing.TB, each int) styleAccuracy {
	papers, _ := realPapers(b)
	all := styles.All()
	picked := sample(unseen(papers), 2*each*len(all))
	served, unknown := picked[:len(picked)/2], picked[len(picked)/2:]
	service := rigOf(b, served).Service
	var right, wrong, warned tally
	for n, style := range all {
		var citations []styles.Citation
		for i := n * each; i < (n+1)*each; i++ {
			citations = append(citations, styles.Citation{Paper: [][]arxiv.Paper{served, unknown}[i%2][i], ID: served[i].ID.Base})
		}
		results := verified(b, service, cite.Read(style.File, style.Document(citations))).Citations
		var styleRight, styleWrong tally
		for i, cited := range citations {
			var c verify.Citation
			if at := slices.IndexFunc(results, func(c verify.Citation) bool { return c.ID == cited.ID }); at >= 0 {
				c = results[at]
			}
			if isFalse := i%2 == 1; isFalse {
				if !wrong.add(styleWrong.add(c.Status == judge.Mismatch)) {
					show("MISSED "+style.Name, c)
				}
				continue
			}
			passed := right.add(styleRight.add(c.Status == judge.Verified))
			doubted := warned.add(c.Severity() == verify.Doubted)
			if doubted || !passed {
				show("ACCUSED "+style.Name, c)
			}
		}
		fmt.Printf("%-15s right verified %3d/%d, wrong mismatched %3d/%d\n", style.Name, styleRight.hits, styleRight.tries, styleWrong.hits, styleWrong.tries)
	}
	return styleAccuracy{right, warned, wrong}
}

func BenchmarkVerifyStyles(b *testing.B) {
	a := measureStyles(b, 200)
	a.right.report(b, "right-verified")
	a.warned.report(b, "right-with-warning")
	a.wrong.report(b, "wrong-mismatched")
}

// BenchmarkVerifySpeed reads and judges sound citations whose records are cached.
func BenchmarkVerifySpeed(b *testing.B) {
	papers, _ := realPapers(b)
	for _, size := range []int{1000, 10_000} {
		picked := sample(papers, size)
		var citations []styles.Citation
		for _, p := range picked {
			citations = append(citations, styles.Citation{Paper: p, ID: p.ID.Base})
		}
		for _, style := range slices.DeleteFunc(styles.All(), func(s styles.Style) bool { return s.Name != "bibtex" && s.Name != "acl" }) {
			b.Run(fmt.Sprint(style.Name, "/", size), func(b *testing.B) {
				r, text := rigOf(b, picked), style.Document(citations)
				verified(b, r.Service, cite.Read(style.File, text))
				first := len(r.Arxiv.Requests())
				for b.Loop() {
					verified(b, r.Service, cite.Read(style.File, text))
				}
				b.ReportMetric(float64(first), "requests-first")
				b.ReportMetric(float64(len(r.Arxiv.Requests())-first), "requests-again")
			})
		}
	}
}
