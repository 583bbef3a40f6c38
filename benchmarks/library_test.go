package benchmarks

import (
	"cmp"
	"database/sql"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/text/words"
)

// realLibrary imports the real records, or takes a library that already has
// them from PAPERSIFT_BENCH_LIBRARY. It also opens the file for plain SQL.
func realLibrary(b testing.TB) (*rig.Rig, *sql.DB) {
	ready := os.Getenv("PAPERSIFT_BENCH_LIBRARY")
	r := rig.New(b, nil, func(c *config.Config) { c.Offline, c.Paths.Store = true, cmp.Or(ready, c.Paths.Store) })
	if ready == "" {
		_, err := r.Service.Library.Import(b.Context(), testkit.Data(b, "papers.jsonl.gz"), func(library.Intake) {})
		noError(b, err)
	}
	db, err := sql.Open("sqlite", r.Config.Paths.Store)
	noError(b, err)
	b.Cleanup(func() { _ = db.Close() })
	return r, db
}

func searchTimed(b testing.TB, r *rig.Rig, query string) ([]string, time.Duration) {
	start := time.Now()
	result, err := r.Service.Library.Search(b.Context(), library.SearchArgs{Query: query, Limit: new(20)})
	noError(b, err)
	return idsOf(result), time.Since(start)
}

func idsOf(result library.SearchResult) (ids []string) {
	for _, p := range result.Papers {
		ids = append(ids, p.ID.Base)
	}
	return ids
}

// plainBM25 is the baseline: FTS5's own ranking of every word but the function words, ORed.
func plainBM25(b testing.TB, db *sql.DB, query string) ([]string, time.Duration) {
	start := time.Now()
	match := `"` + strings.Join(slices.DeleteFunc(words.Split(query), words.IsFunction), `" OR "`) + `"`
	var ids sql.NullString
	if err := db.QueryRow(`SELECT group_concat(id, ' ') FROM papers WHERE n IN (
		SELECT rowid FROM papers_fts WHERE papers_fts MATCH ? ORDER BY rank LIMIT 20)`, match).Scan(&ids); err != nil {
		b.Fatal(err)
	}
	return strings.Fields(ids.String), time.Since(start)
}

type question struct {
	Query   string
	Covered []string
}

func recall(wanted, found []string) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(wanted), func(id string) bool { return !slices.Contains(found, id) }))) / float64(len(wanted))
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkLibrarySearch times keyword searches.
func BenchmarkLibrarySearch(b *testing.B) {
	r, db := realLibrary(b)
	b.Run("keywords", func(b *testing.B) {
		// One to three neighbouring telling words from the titles of every 300th record.
		var titles string
		if err := db.QueryRow(`SELECT group_concat(title, char(10)) FROM papers WHERE n % 300 = 0 AND n <= 112000`).Scan(&titles); err != nil {
			b.Fatal(err)
		}
		var times []time.Duration
		for i, title := range strings.Split(titles, "\n") {
			telling := slices.DeleteFunc(words.Split(title), func(w string) bool { return !words.IsTopical(w) })
			if n := i%3 + 1; len(telling) > n {
				_, took := searchTimed(b, r, strings.Join(telling[1:n+1], " "))
				times = append(times, took)
			}
		}
		slices.Sort(times)
		b.ReportMetric(milliseconds(times[len(times)/2]), "ms-median")
		b.ReportMetric(milliseconds(times[len(times)*95/100]), "ms-p95")
	})
}

// BenchmarkInboxRanking keeps 20 papers on a topic, and hides 20 more among 480 others.
// A paper is on a topic if its title or abstract has the phrase.
func BenchmarkInboxRanking(b *testing.B) {
	papers, _ := realPapers(b)
	shuffled := sample(papers, 30_000)
	for _, topic := range []string{"machine translation", "semantic segmentation", "retrieval-augmented", "federated learning", "speech recognition"} {
		b.Run(strings.ReplaceAll(topic, " ", "-"), func(b *testing.B) {
			onTopic := func(p arxiv.Paper) bool { return strings.Contains(strings.ToLower(p.Title+" "+p.Abstract), topic) }
			on := slices.DeleteFunc(slices.Clone(shuffled), func(p arxiv.Paper) bool { return !onTopic(p) })
			inbox := slices.Concat(slices.DeleteFunc(slices.Clone(shuffled), onTopic)[:480], on[20:40])
			var scores []rank.Score
			for b.Loop() {
				scores = rank.Query{For: textsOf(on[:20])}.Scores(textsOf(inbox))
			}
			inTop20 := func(order func(i, j int) int) (n float64) {
				places := make([]int, len(inbox))
				for i := range places {
					places[i] = i
				}
				for _, i := range slices.SortedFunc(slices.Values(places), order)[:20] {
					if onTopic(inbox[i]) {
						n++
					}
				}
				return n
			}
			b.ReportMetric(inTop20(func(i, j int) int { return cmp.Compare(scores[j].Value, scores[i].Value) }), "ranked-top20")
			b.ReportMetric(inTop20(func(i, j int) int { return inbox[j].Submitted().Compare(inbox[i].Submitted()) }), "by-date-top20")
		})
	}
}

func textsOf(papers []arxiv.Paper) (texts []rank.Text) {
	var reader rank.Reader
	for _, p := range papers {
		texts = append(texts, reader.Read(p.Title, p.Abstract))
	}
	return texts
}
