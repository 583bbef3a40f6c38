package benchmarks

import (
	"fmt"
	"testing"
)

// halves adds up recall by name, for the cases that were tuned on and for those held out: every other one, starting with the second.
type halves struct {
	sums  [2]map[string]float64
	cases [2]float64
}

func (h *halves) add(i int, recalls map[string]float64) {
	if h.cases[i%2]++; h.sums[i%2] == nil {
		h.sums[i%2] = map[string]float64{}
	}
	for name, value := range recalls {
		h.sums[i%2][name] += value
	}
}

func (h *halves) all(name string) float64 {
	return (h.sums[0][name] + h.sums[1][name]) / (h.cases[0] + h.cases[1])
}

func (h *halves) heldOut(name string) float64 { return h.sums[1][name] / h.cases[1] }

func (h *halves) print(names ...string) {
	for _, name := range names {
		fmt.Printf("%s: tuning %.3f, held out %.3f, all %.3f\n", name, h.sums[0][name]/h.cases[0], h.heldOut(name), h.all(name))
	}
}

// BenchmarkMeaningInSearch fails unless it finds half as much again as plain BM25, in at most two requests.
func BenchmarkMeaningInSearch(b *testing.B) {
	outputs := sharedOutputs(b)
	library, db := realLibrary(b)
	online, offline := withEncoder(b, realRig(b), outputs), withEncoder(b, library, outputs)
	var h halves
	for i, q := range jsonLines[question](b, "labelled/search-queries.jsonl") {
		before := len(online.Arxiv.Requests())
		fromArxiv, _ := searchTimed(b, online, q.Query)
		if requests := len(online.Arxiv.Requests()) - before; requests > 2 {
			b.Errorf("%q took %d requests", q.Query, requests)
		}
		fromLibrary, _ := searchTimed(b, offline, q.Query)
		plain, _ := plainBM25(b, db, q.Query)
		h.add(i, map[string]float64{"online": recall(q.Covered, fromArxiv), "library": recall(q.Covered, fromLibrary), "BM25": recall(q.Covered, plain)})
	}
	h.print("online", "library", "BM25")
	if min(h.heldOut("online"), h.heldOut("library")) < 1.5*h.heldOut("BM25") {
		b.Error("the held-out half is below the floor")
	}
}

// BenchmarkMeaningInSimilar fails if it finds less than words alone do.
func BenchmarkMeaningInSimilar(b *testing.B) {
	outputs := sharedOutputs(b)
	library, _ := realLibrary(b)
	offline := withEncoder(b, library, outputs)
	var h halves
	for i, g := range jsonLines[group](b, "labelled/groups-dev.jsonl") {
		h.add(i, map[string]float64{
			"online":  recall(g.Hidden, similar(b, withEncoder(b, realRig(b), outputs), g.Given)),
			"library": recall(g.Hidden, similar(b, offline, g.Given)),
			"words":   recall(g.Hidden, similar(b, library, g.Given)),
		})
	}
	h.print("online", "library", "words")
	if h.heldOut("library") < h.heldOut("words") {
		b.Error("the held-out half is below the floor")
	}
}
