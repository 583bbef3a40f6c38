package benchmarks

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
)

const rounds, perRound = 5, 20

// triage plays a user who keeps the given papers, and then in each round keeps the suggestions that
// are in the group and dismisses the others. It returns recall, and counts for either side of the line.
func triage(b *testing.B, r *rig.Rig, g group) map[string]float64 {
	ctx, s := b.Context(), r.Service
	_, err := s.Library.Keep(ctx, library.KeepArgs{IDs: g.Given})
	noError(b, err)
	figures := map[string]float64{}
	for round := range rounds {
		before := len(r.Arxiv.Requests())
		found, err := s.Suggestions.Suggest(ctx, perRound)
		noError(b, err)
		requests := map[bool]int{}
		for _, request := range r.Arxiv.Requests()[before:] {
			requests[strings.HasPrefix(request.Path, standin.ScholarPath)]++
		}
		if requests[false] > 4 || requests[true] > 2 {
			b.Errorf("a round took %d requests to arXiv and %d to Semantic Scholar", requests[false], requests[true])
		}
		figures["requests to arXiv in a round"] += float64(requests[false]) / rounds
		byMark := map[paper.Mark][]paper.Paper{}
		for i, p := range found.Papers {
			side, mark := "above", paper.Dismissed
			if found.Likely < 0 {
				side = "before there is a line"
			} else if i >= found.Likely {
				side = "below"
			}
			figures["shown "+side]++
			if slices.Contains(g.Hidden, p.ID.Base) {
				mark = paper.Kept
				figures["kept "+side]++
				figures["recall"] += 1 / float64(len(g.Hidden))
			}
			byMark[mark] = append(byMark[mark], p)
		}
		for mark, papers := range byMark {
			_, err := s.Library.Mark(ctx, papers, library.Change{Mark: &mark})
			noError(b, err)
		}
		if round == 0 {
			figures["recall after one round"] = figures["recall"]
		}
		r.Clock.Advance(time.Minute)
	}
	return figures
}

func benchmarkSuggestions(b *testing.B, floor float64, newHome func() *rig.Rig) {
	var h halves
	for i, g := range jsonLines[group](b, "labelled/groups-dev.jsonl") {
		h.add(i, triage(b, newHome(), g))
	}
	h.print("recall after one round", "recall", "requests to arXiv in a round", "shown above", "kept above", "shown below", "kept below")
	if h.all("recall") < floor {
		b.Errorf("recall is below %.2f", floor)
	}
}

// BenchmarkSuggestions starts each group in a new home. The stand-in has no citations here, since it can only invent them.
func BenchmarkSuggestions(b *testing.B) {
	benchmarkSuggestions(b, 0.5, func() *rig.Rig { return realRig(b) })
}

func BenchmarkMeaningInSuggestions(b *testing.B) {
	outputs := sharedOutputs(b)
	benchmarkSuggestions(b, 0.56, func() *rig.Rig { return withEncoder(b, realRig(b), outputs) })
}

// BenchmarkReordering is the work after a key in the Inbox: 500 candidates, 200 kept and 300 dismissed papers,
// from reading the marks to the rows.
func BenchmarkReordering(b *testing.B) {
	papers, _ := realPapers(b)
	papers = sample(slices.DeleteFunc(slices.Clone(papers), func(p arxiv.Paper) bool { return !strings.Contains(p.Abstract, "translation") }), 1000)
	ctx, s := b.Context(), rigOf(b, nil).Service
	noError(b, s.Library.Add(ctx, papers))
	for mark, some := range map[paper.Mark][]arxiv.Paper{paper.Kept: papers[:200], paper.Dismissed: papers[200:500]} {
		var marked []paper.Paper
		for _, p := range some {
			marked = append(marked, paper.Paper{Paper: p})
		}
		_, err := s.Library.Mark(ctx, marked, library.Change{Mark: &mark})
		noError(b, err)
	}
	noError(b, s.Suggestions.SetSources(ctx, suggest.Words))
	contents, err := s.Inbox.Contents(ctx, &suggest.Round{})
	noError(b, err)
	reorder := func() {
		listing, err := s.Inbox.ListAtOnce(ctx, contents, false)
		if err != nil || len(listing.Items) != suggest.Listed {
			b.Fatalf("%d items: %v", len(listing.Items), err)
		}
	}
	reorder()
	for b.Loop() {
		reorder()
	}
	if each := b.Elapsed() / time.Duration(b.N); each > 50*time.Millisecond {
		b.Errorf("it takes %v", each)
	}
}
