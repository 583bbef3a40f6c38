package benchmarks

import (
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fulltext"
)

// QASPER has no tables and few questions about amounts. These were in view while the weights were chosen.
func TestRealPapersAnswerEverydayQuestions(t *testing.T) {
	usesRealData(t)
	r := realBodies(t)
	texts := map[string]*fulltext.Text{}
	for _, c := range []struct{ id, question, answer string }{
		{"1706.03762", "how long was it trained?", "12 hours"},
		{"1706.03762", "how long did training take?", "12 hours"},
		{"1706.03762", "how many layers does the encoder have?", "identical layers"},
		{"1706.03762", "how large is the vocabulary?", "37000 tokens"},
		{"1706.03762", "what hardware was used?", "P100"},
		{"1706.03762", "which optimizer?", "Adam"},
		{"1706.03762", "what BLEU does the abstract claim?", "dominant sequence transduction"},
		{"1706.03762", "how does it handle long-range dependencies?", "long-range dependencies"},
		{"2305.18290", "what beta did they use?", "batch size of 64"},
		{"2305.18290", "limitations", "Limitations & Future Work"},
		{"2305.18290", "how many human raters were there?", "25 volunteer"},
		{"2305.18290", "how big are the models?", "6B param"},
		{"2305.18290", "what is the learning rate?", "RMSprop"},
	} {
		if texts[c.id] == nil {
			texts[c.id] = readWhole(t, r, c.id)
		}
		place := 1 + slices.IndexFunc(texts[c.id].Find(c.question, 100), func(p fulltext.Passage) bool { return strings.Contains(p.Text, c.answer) })
		if place < 1 || place > passagesShown {
			t.Errorf("%s, %q: the passage with %q is number %d", c.id, c.question, c.answer, place)
		}
	}
}
