package skill

import (
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Quotation is a quote found in a paper. Its text has TeX shown as Unicode.
type Quotation struct {
	Paper arxiv.Paper
	// Sentence is the whole of the sentences that it touches, so that a clipped "not" is seen.
	Sentence string
	// Matched is the part of Sentence that was quoted.
	Matched string
	// Section and Passage say where in the body it is; both are "" for the title or abstract.
	Section, Passage string
	// Stance is the one that the report gives it.
	Stance string
	// Objection is what the rule "support" has against a quotation that was insisted on, or "".
	Objection string

	match   quote.Match
	context string // the passages shown of its section
}

// Header returns the lines that head the table of a quoted row, and "" for any other quotation.
func (q Quotation) Header() string { return quote.HeaderOver(q.Passage, q.Sentence) }

func (q Quotation) isRow() bool { return quote.IsTable(q.Sentence) }

// Sentences returns an abstract's sentences as a person sees them.
func Sentences(p arxiv.Paper) []string {
	sentences := words.Sentences(p.Abstract)
	for i, sentence := range sentences {
		sentences[i] = tex.ToUnicode(sentence)
	}
	return sentences
}

// locate finds a quote in a paper's abstract or title.
func locate(p arxiv.Paper, text string) (Quotation, bool) {
	for _, sentences := range [][]string{words.Sentences(p.Abstract), {p.Title}} {
		// The paper's words are what count: spaces in the quote could make four of one.
		if m, found := quote.Exact.Locate(sentences, text); found && m.Words >= leastQuoteWords {
			return Quotation{Paper: p, Sentence: m.Sentence, Matched: m.Matched, match: m}, true
		}
	}
	return Quotation{}, false
}

// Sentences returns a passage's sentences, or a table's rows.
func (p Passage) Sentences() (sentences []string) {
	for line := range strings.Lines(p.Text) {
		if quote.IsTable(line) {
			sentences = append(sentences, strings.TrimSpace(line))
			continue
		}
		for _, sentence := range words.Sentences(line) {
			sentences = append(sentences, strings.TrimSpace(sentence))
		}
	}
	return sentences
}

// locate lets a quotation from a table leave out the bars between its cells.
func (p Passage) locate(text string) (Quotation, bool) {
	tolerance := quote.Exact
	if quote.IsTable(p.Text) {
		tolerance = quote.Cells
	}
	m, found := tolerance.Locate(p.Sentences(), text)
	q := Quotation{Paper: p.Paper, Sentence: m.Sentence, Matched: m.Matched, Section: p.Section, Passage: p.Text, match: m}
	// A short row is evidence if it is quoted whole.
	return q, found && (m.Words >= leastQuoteWords || tolerance == quote.Cells && m.Words == quote.CountWords(m.Sentence))
}

// Quotes reports whether quote is an unbroken run of a paper's title or abstract.
func Quotes(p arxiv.Paper, quote string) bool {
	_, found := locate(p, quote)
	return found
}
