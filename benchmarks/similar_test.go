package benchmarks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/text/words"
)

// group is some related papers, of which a few are given.
type group struct{ Given, Hidden []string }

// tfidf is the baseline: the cosine of every record to the mean of the given ones,
// by sublinear TF-IDF over stems without function words.
type tfidf struct {
	papers  []arxiv.Paper
	vectors [][]feature
	stems   int
}

type feature struct {
	stem   int
	weight float64
}

func newTFIDF(papers []arxiv.Paper) tfidf {
	t := tfidf{papers: papers}
	numbers, having := map[string]int{}, map[int]float64{}
	for _, p := range papers {
		counts := map[int]float64{}
		for _, word := range slices.DeleteFunc(words.Split(p.Title+" "+p.Abstract), words.IsFunction) {
			stem := words.Stem(word)
			numbers[stem] = cmp.Or(numbers[stem], len(numbers)+1)
			counts[numbers[stem]]++
		}
		var vector []feature
		for stem, count := range counts {
			vector = append(vector, feature{stem, 1 + math.Log(count)})
			having[stem]++
		}
		t.vectors = append(t.vectors, vector)
	}
	t.stems = len(numbers) + 1
	for _, vector := range t.vectors {
		sum := 0.0
		for i, f := range vector {
			vector[i].weight *= 1 + math.Log(float64(len(papers))/having[f.stem])
			sum += vector[i].weight * vector[i].weight
		}
		for i := range vector {
			vector[i].weight /= math.Sqrt(sum)
		}
	}
	return t
}

func (t tfidf) similar(given []string) (ids []string) {
	centroid := make([]float64, t.stems)
	var order []int
	for i, p := range t.papers {
		if !slices.Contains(given, p.ID.Base) {
			order = append(order, i)
			continue
		}
		for _, f := range t.vectors[i] {
			centroid[f.stem] += f.weight
		}
	}
	scores := make([]float64, len(t.papers))
	for i, vector := range t.vectors {
		for _, f := range vector {
			scores[i] += f.weight * centroid[f.stem]
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	for _, i := range order[:20] {
		ids = append(ids, t.papers[i].ID.Base)
	}
	return ids
}

func similar(tb testing.TB, r *rig.Rig, given []string) []string {
	result, err := r.Service.Suggestions.Like(tb.Context(), suggest.LikeArgs{IDs: given, Limit: 20})
	noError(tb, err)
	return idsOf(result)
}

// BenchmarkSimilar finds the rest of a group from three of its papers: on arXiv from a new home, in
// the library, and by the baseline. The ranker was tuned on every other group, starting with the
// first. It fails if the baseline finds more of the others.
func BenchmarkSimilar(b *testing.B) {
	papers, _ := realPapers(b)
	offline, _ := realLibrary(b)
	baseline := newTFIDF(papers)
	var sums [2]struct{ groups, online, offline, baseline float64 }
	for i, g := range jsonLines[group](b, "labelled/groups-dev.jsonl") {
		sum := &sums[i%2]
		sum.groups++
		sum.online += recall(g.Hidden, similar(b, realRig(b), g.Given))
		sum.offline += recall(g.Hidden, similar(b, offline, g.Given))
		sum.baseline += recall(g.Hidden, baseline.similar(g.Given))
	}
	for i, s := range sums {
		fmt.Printf("%s: %.0f groups; recall@20: online %.3f, library %.3f, TF-IDF centroid %.3f\n",
			[]string{"tuning", "held out"}[i], s.groups, s.online/s.groups, s.offline/s.groups, s.baseline/s.groups)
	}
	if heldOut := sums[1]; min(heldOut.online, heldOut.offline) < heldOut.baseline {
		b.Error("the held-out half is below the baseline")
	}
}
