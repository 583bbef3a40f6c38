package cite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Sentence is running text that cites an entry of a reference list.
type Sentence struct {
	File string `json:"file,omitempty"` // if it cites by key, or by author and year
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
func usesOfEntries(passages []*passage, entries map[string][]*passage) map[*passage]usage {
	uses := map[*passage]usage{}
	firstUse := 0
	for _, b := range passages {
		if len(entries) == 0 || b.Kind == document.Code || slices.Contains(entries[strings.ToLower(b.Label)], b) || !strings.Contains(b.plain, "[") {
			continue
		}
		indexing := codeAndMaths(b)
		for _, text := range citingSentences(b.plain) {
			labels := labelsIn(indexing.Replace(text))
			if len(labels) == 0 {
				continue
			}
			firstUse = cmp.Or(firstUse, b.Line)
			sentence := Sentence{
				Line: b.Line,
				Text: words.Shorten(shown(text), reach),
				Sole: len(labels) == 1 && !(len(b.ids) > 0 && strings.ContainsRune(text, blank)),
			}
			for _, label := range labels {
				if entry := entryFor(entries[label], b.Line, firstUse); entry != nil {
					uses[entry] = uses[entry].with(sentence)
				}
			}
		}
	}
	return uses
}

var referencesHeading = lazyregexp.New(`(?i)^[\W\d]*(?:references?|sources|bibliography|works cited|citations|(?:foot|end)?notes)\W*$`)

// opensReferences reports whether the block heads a list of references. It may be a paragraph, since plain text and
// chat answers have no headings.
func (p *passage) opensReferences() bool {
	return len(p.plain) < 40 && referencesHeading.MatchString(p.plain)
}

// entriesByLabel tells a reference list from a list of points. It takes the plainest
// kind that the document has: "[1]", else "1." under a heading that says so, else "1." with an id or a link.
func entriesByLabel(passages []*passage) map[string][]*passage {
	var bracketed, headed, linked []*passage
	underHeading := false
	for _, b := range passages {
		switch {
		case b.Label == "":
			underHeading = b.opensReferences() || underHeading && b.Kind != document.Heading
		case b.Bracketed:
			bracketed = append(bracketed, b)
		case underHeading:
			headed = append(headed, b)
		case len(b.ids) > 0 || b.linked:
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

func byLabel(passages []*passage) map[string][]*passage {
	entries := map[string][]*passage{}
	for _, b := range passages {
		label := strings.ToLower(b.Label)
		entries[label] = append(entries[label], b)
	}
	return entries
}

// entryFor chooses among the entries of a report that restarts its numbers in each section.
// Its lists either all follow their text or all precede it.
func entryFor(candidates []*passage, line, firstUse int) *passage {
	if len(candidates) == 1 {
		return candidates[0]
	}
	next, _ := slices.BinarySearchFunc(candidates, line, func(entry *passage, line int) int { return entry.Line - line })
	if len(candidates) > 0 && candidates[0].Line < firstUse {
		next--
	}
	if next == len(candidates) {
		return nil
	}
	return candidates[next]
}

// with adds a citing sentence. A quotation in it is credited to the entry only if the sentence gives it as that paper's words.
func (u usage) with(sentence Sentence) usage {
	if len(u.sentences) < MaxSentences {
		u.sentences = append(u.sentences, sentence)
	}
	if !sentence.Sole {
		return u
	}
	for _, inside := range quotedIn(sentence.Text) {
		text := trimmed(inside.of(sentence.Text))
		gap, _, precedes := strings.Cut(sentence.Text[inside.end:], "[")
		if len(u.quotes) < maxQuotes && isQuotation(text) && isCredited(sentence.Text[:inside.start], gap, precedes && !hasWords(gap)) {
			u.quotes = append(u.quotes, text)
		}
	}
	return u
}
