package benchmarks

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/text/words"
)

const passagesShown = 5

// askedPaper is one of QASPER's, with the paragraphs that each annotator marked as answering each question.
type askedPaper struct {
	ID, Title, Abstract string
	Paragraphs          []string
	Sections            []struct {
		Title        string
		First, Count int
	}
	Questions []struct {
		Question string
		Evidence [][]int
	}
}

// passageScore adds up recall@5.
type passageScore struct{ questions, ours, bm25 float64 }

func (s passageScore) String() string {
	return fmt.Sprintf("%.0f questions; recall@5 %.3f, stemmed BM25 %.3f: %.2f times", s.questions, s.ours/s.questions, s.bm25/s.questions, s.ours/s.bm25)
}

// text has the abstract too, as a paper that is read does, though no answer is marked there.
func (p askedPaper) text() *fulltext.Text {
	text := &fulltext.Text{Passages: []fulltext.Passage{{Section: "Abstract", Text: p.Abstract}}}
	for _, s := range p.Sections {
		for _, paragraph := range p.Paragraphs[s.First : s.First+s.Count] {
			text.Passages = append(text.Passages, fulltext.Passage{Section: s.Title, Text: paragraph})
		}
	}
	return text
}

// recall goes by the annotator with whom the passages agree most.
func (p askedPaper) recall(evidence [][]int, found []string) (best float64) {
	for _, marked := range evidence {
		hits := 0.0
		for _, i := range marked {
			if slices.Contains(found, p.Paragraphs[i]) {
				hits++
			}
		}
		best = max(best, hits/float64(len(marked)))
	}
	return best
}

// stemmedBM25 is SQLite's, with Porter's stemmer and without a question's function words.
func stemmedBM25(tb testing.TB, db *sql.DB, question string) (found []string) {
	query := `"` + strings.Join(slices.DeleteFunc(words.Split(question), words.IsFunction), `" OR "`) + `"`
	rows, err := db.Query(`SELECT text FROM paragraphs WHERE paragraphs MATCH ? ORDER BY rank LIMIT ?`, query, passagesShown)
	noError(tb, err)
	defer rows.Close()
	for rows.Next() {
		var text string
		noError(tb, rows.Scan(&text))
		found = append(found, text)
	}
	noError(tb, rows.Err())
	return found
}

func askedPapers(tb testing.TB) []askedPaper {
	return jsonLines[askedPaper](tb, "labelled/passages-dev.jsonl.gz")
}

// measurePassages scores apart the papers on which the ranker was tuned: every other one, starting with the first.
func measurePassages(tb testing.TB, encoder *model.Model) (tuning, heldOut passageScore) {
	db, err := sql.Open("sqlite", ":memory:")
	noError(tb, err)
	defer db.Close()
	db.SetMaxOpenConns(1)
	for i, p := range askedPapers(tb) {
		_, err := db.Exec(`DROP TABLE IF EXISTS paragraphs; CREATE VIRTUAL TABLE paragraphs USING fts5(text, tokenize = porter)`)
		noError(tb, err)
		for _, paragraph := range p.Paragraphs {
			_, err := db.Exec(`INSERT INTO paragraphs VALUES (?)`, paragraph)
			noError(tb, err)
		}
		score := []*passageScore{&tuning, &heldOut}[i%2]
		for _, q := range p.Questions {
			evidence := slices.DeleteFunc(q.Evidence, func(marked []int) bool { return len(marked) == 0 })
			if len(evidence) == 0 {
				continue
			}
			var found []string
			passages, _, err := p.text().FindByMeaning(tb.Context(), encoder, q.Question, passagesShown)
			noError(tb, err)
			for _, passage := range passages {
				found = append(found, passage.Text)
			}
			score.questions++
			score.ours += p.recall(evidence, found)
			score.bm25 += p.recall(evidence, stemmedBM25(tb, db, q.Question))
		}
	}
	return tuning, heldOut
}

func wantPassagesToBeatBM25(tb testing.TB, encoder *model.Model) {
	const floor = 1.05
	tuning, heldOut := measurePassages(tb, encoder)
	tb.Log("tuning:", tuning)
	tb.Log("held out:", heldOut)
	tb.Log("all:", passageScore{tuning.questions + heldOut.questions, tuning.ours + heldOut.ours, tuning.bm25 + heldOut.bm25})
	if heldOut.questions == 0 || heldOut.ours < floor*heldOut.bm25 {
		tb.Errorf("the held-out half is below %.2f times", floor)
	}
}

func TestPassagesBeatStemmedBM25(t *testing.T) {
	usesRealData(t)
	wantPassagesToBeatBM25(t, nil)
}

func BenchmarkMeaningInPassages(b *testing.B) {
	wantPassagesToBeatBM25(b, realModel(b, model.Encoder, sharedOutputs(b)))
}
