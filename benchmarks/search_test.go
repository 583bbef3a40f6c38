package benchmarks

import (
	"database/sql"
	"fmt"
	"testing"
)

// searchScore adds up the answers to some questions.
type searchScore struct {
	questions, withoutHits, requests int
	online, offline, bm25            float64 // sums of recall@20
}

// measureSearch asks the real questions online, of the library, and of plain
// BM25. The ranker was tuned on every other question, starting with the first.
func measureSearch(b testing.TB) (tuning, heldOut searchScore) {
	papers, _ := realPapers(b)
	online, offline := realRig(b, papers), realLibrary(b)
	db, err := sql.Open("sqlite", offline.Config.Paths.Store)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	for i, q := range jsonLines[question](b, "labelled/search-queries.jsonl") {
		score := []*searchScore{&tuning, &heldOut}[i%2]
		score.questions++
		before := len(online.Arxiv.Requests())
		ids, _ := searchTimed(b, online, q.Query)
		score.requests += len(online.Arxiv.Requests()) - before
		score.online += q.recall(ids)
		if len(ids) == 0 {
			score.withoutHits++
		}
		ids, _ = searchTimed(b, offline, q.Query)
		score.offline += q.recall(ids)
		ids, _ = plainBM25(b, db, q.Query)
		score.bm25 += q.recall(ids)
	}
	return tuning, heldOut
}

func (s searchScore) String() string {
	n := float64(s.questions)
	return fmt.Sprintf("%d questions, %d without hits, %d requests; recall@20: online %.3f, library %.3f, BM25 %.3f",
		s.questions, s.withoutHits, s.requests, s.online/n, s.offline/n, s.bm25/n)
}

// BenchmarkOnlineSearch fails if over 2% of the questions find nothing, or if plain BM25 finds more.
func BenchmarkOnlineSearch(b *testing.B) {
	tuning, heldOut := measureSearch(b)
	for name, s := range map[string]searchScore{"tuning": tuning, "held-out": heldOut} {
		fmt.Printf("%s: %s\n", name, s)
		b.ReportMetric(s.online/s.bm25, "times-bm25-"+name)
		if 50*s.withoutHits > s.questions || s.online < s.bm25 {
			b.Errorf("%s: below the floor", name)
		}
	}
}
