package ui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// highlighter is the stems of the words to point out.
type highlighter map[string]bool

func (h highlighter) spans(text string, style lipgloss.Style) []span {
	if len(h) == 0 {
		return nil
	}
	var spans []span
	for start, end := range words.Spans(text) {
		if h.has(words.Fold(text[start:end])) {
			spans = append(spans, span{start, end, style})
		}
	}
	return spans
}

// has stems only a word that starts like one of the stems, since stemming is slow.
func (h highlighter) has(word string) bool {
	for stem := range h {
		if strings.HasPrefix(word, stem[:min(len(stem), 2)]) {
			return h[words.Stem(word)]
		}
	}
	return false
}

// notText is the parts of raw syntax that name no word of a title or abstract.
var notText = lazyregexp.New(`\b(cat|au|id|doi|\w+Date):("[^"]*"|\[[^\]]*\]|\S+)|\b(ti|abs|all|co|jr|rn|title):|\bANDNOT\s+\S+`)

func highlighterFor(args library.SearchArgs) highlighter {
	return words.Stems(notText.ReplaceAllString(args.Query, " ") + " " + strings.Join(args.AnyOf, " "))
}
