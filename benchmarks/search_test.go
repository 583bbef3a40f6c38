package benchmarks

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// searchScore adds up the answers to some questions.
type searchScore struct {
	questions, withoutHits, requests int
	online, offline, bm25            float64 // sums of recall@20
	offlineTimes, bm25Times          []time.Duration
}

func (s searchScore) String() string {
	n := float64(s.questions)
	return fmt.Sprintf("%d questions, %d without hits, %d requests; recall@20: online %.3f, library %.3f, BM25 %.3f; median time: library %v, BM25 %v",
		s.questions, s.withoutHits, s.requests, s.online/n, s.offline/n, s.bm25/n, median(s.offlineTimes), median(s.bm25Times))
}

// BenchmarkQuestions asks the real questions online, of the library, and of plain BM25. The ranker
// was tuned on every other question, starting with the first. It fails if over 2% of the others
// find nothing, or if they find under a fifth more than plain BM25 does.
func BenchmarkQuestions(b *testing.B) {
	online := realRig(b)
	offline, db := realLibrary(b)
	var tuning, heldOut searchScore
	for i, q := range jsonLines[question](b, "labelled/search-queries.jsonl") {
		score := []*searchScore{&tuning, &heldOut}[i%2]
		score.questions++
		before := len(online.Arxiv.Requests())
		ids, _ := searchTimed(b, online, q.Query)
		score.requests += len(online.Arxiv.Requests()) - before
		score.online += recall(q.Covered, ids)
		if len(ids) == 0 {
			score.withoutHits++
		}
		ids, took := searchTimed(b, offline, q.Query)
		score.offline += recall(q.Covered, ids)
		score.offlineTimes = append(score.offlineTimes, took)
		ids, took = plainBM25(b, db, q.Query)
		score.bm25 += recall(q.Covered, ids)
		score.bm25Times = append(score.bm25Times, took)
	}
	fmt.Printf("tuning: %s\nheld out: %s\n", tuning, heldOut)
	ours, plain := slices.Concat(tuning.offlineTimes, heldOut.offlineTimes), slices.Concat(tuning.bm25Times, heldOut.bm25Times)
	b.ReportMetric(median(plain).Seconds()/median(ours).Seconds(), "times-as-fast")
	if 50*heldOut.withoutHits > heldOut.questions || min(heldOut.online, heldOut.offline) < 1.2*heldOut.bm25 {
		b.Error("the held-out half is below the floor")
	}
}
