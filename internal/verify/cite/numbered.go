package cite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Sentence is running text that cites an entry of a reference list by its number.
type Sentence struct {
	Line int    `json:"line"`
	Text string `json:"text"`
	Sole bool   `json:"-"` // it cites nothing else
}

// usage is what the running text says of one entry.
type usage struct {
	sentences []Sentence
	quotes    []string
}

// Limits on what is gathered.
const (
	MaxSentences = 5  // kept for one entry
	maxQuotes    = 20 // likewise
	maxRange     = 30 // numbers in "[3-9]"
)

// usesOfEntries follows "[3]", "[2, 5-7]" and "[^note]" to their entries.
func usesOfEntries(blocks []*block) map[*block]usage {
	entries, uses := entriesByLabel(blocks), map[*block]usage{}
	firstUse := 0
	for _, b := range blocks {
		if len(entries) == 0 || b.kind == code || slices.Contains(entries[strings.ToLower(b.label)], b) || !strings.Contains(b.masked, "[") {
			continue
		}
		indexing := codeAndMaths(b.text)
		for _, text := range citingSentences(b.masked) {
			labels := labelsIn(indexing.Replace(text))
			if len(labels) == 0 {
				continue
			}
			firstUse = cmp.Or(firstUse, b.line)
			sentence := Sentence{b.line, words.Shorten(words.Clean(unmask(text)), reach), len(labels) == 1 && !strings.Contains(text, idMarker)}
			for _, label := range labels {
				if entry := entryFor(entries[label], b.line, firstUse); entry != nil {
					uses[entry] = uses[entry].with(sentence)
				}
			}
		}
	}
	return uses
}

var referencesHeading = lazyregexp.New(`(?i)^[\W\d]*(?:references?|sources|bibliography|works cited|citations|(?:foot|end)?notes)\W*$`)

// entriesByLabel tells a reference list from a list of points. It takes the plainest
// kind that the document has: "[1]", else "1." under a heading that says so, else "1." with an id or a link.
func entriesByLabel(blocks []*block) map[string][]*block {
	var bracketed, headed, linked []*block
	underHeading := false
	for _, b := range blocks {
		switch {
		case b.label == "":
			named := len(b.masked) < 40 && referencesHeading.MatchString(b.masked)
			underHeading = named || underHeading && b.kind != heading
		case b.bracketed:
			bracketed = append(bracketed, b)
		case underHeading:
			headed = append(headed, b)
		case len(b.ids) > 0 || strings.Contains(b.masked, linkMarker):
			linked = append(linked, b)
		}
	}
	switch {
	case len(bracketed) > 0:
		return byLabel(bracketed)
	case len(headed) > 0:
		return byLabel(headed)
	}
	if entries := byLabel(linked); len(entries) == len(linked) {
		return entries
	}
	return nil // several lists, and nothing says which holds the references
}

func byLabel(blocks []*block) map[string][]*block {
	entries := map[string][]*block{}
	for _, b := range blocks {
		label := strings.ToLower(b.label)
		entries[label] = append(entries[label], b)
	}
	return entries
}

// entryFor chooses among the entries of a report that restarts its numbers in each section.
// Its lists either all follow their text or all precede it.
func entryFor(candidates []*block, line, firstUse int) *block {
	if len(candidates) == 1 {
		return candidates[0]
	}
	next, _ := slices.BinarySearchFunc(candidates, line, func(entry *block, line int) int { return entry.line - line })
	if len(candidates) > 0 && candidates[0].line < firstUse {
		next--
	}
	if next == len(candidates) {
		return nil
	}
	return candidates[next]
}

// with credits a quotation to the entry only if the sentence gives it as that paper's words.
func (u usage) with(sentence Sentence) usage {
	if len(u.sentences) < MaxSentences {
		u.sentences = append(u.sentences, sentence)
	}
	if !sentence.Sole {
		return u
	}
	for _, at := range quoted.FindAllStringIndex(sentence.Text, maxQuotes-len(u.quotes)) {
		lead, rest := sentence.Text[:at[0]], strings.TrimLeft(sentence.Text[at[1]:], " .,")
		if text := cleanTitle(strings.Trim(sentence.Text[at[0]:at[1]], " ,;:()'‘’")); isQuotation(text) && (speechCue.MatchString(lead) || strings.HasPrefix(rest, "[")) {
			u.quotes = append(u.quotes, text)
		}
	}
	return u
}
