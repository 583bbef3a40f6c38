package cite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/lazyregexp"
	"github.com/papersift/papersift/internal/words"
)

// Sentence is running text that cites an entry of a reference list by its number.
type Sentence struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// usage is what the running text says of one entry.
type usage struct {
	sentences []Sentence
	quotes    []string
}

const (
	maxSentences = 5  // for one entry
	maxQuotes    = 20 // likewise
	maxRange     = 30 // numbers in "[3-9]"
)

var numberedCitation = lazyregexp.New(`\[(\^[^\]\s]+|\d{1,4}(?: ?[,;–-] ?\d{1,4}){0,20})\]`)

// usesOfEntries follows "[3]", "[2, 5-7]" and "[^note]" to their entries. A report
// may restart its numbers in each section, so the next list counts, or else the last.
func usesOfEntries(blocks []*block) map[*block]usage {
	entries := map[string][]*block{}
	for _, b := range blocks {
		if b.isEntry() {
			entries[b.label] = append(entries[b.label], b)
		}
	}
	uses := map[*block]usage{}
	for _, b := range blocks {
		if len(entries) == 0 || b.isEntry() || b.kind == code || !strings.Contains(b.masked, "[") {
			continue
		}
		for _, sentence := range citingSentences(b.masked) {
			labels := labelsIn(sentence)
			for _, label := range labels {
				candidates := entries[label]
				if len(candidates) == 0 {
					continue
				}
				next, _ := slices.BinarySearchFunc(candidates, b.line, func(entry *block, line int) int { return entry.line - line })
				entry := candidates[min(next, len(candidates)-1)]
				uses[entry] = uses[entry].with(b.line, sentence, len(labels) == 1 && !strings.Contains(sentence, idMarker))
			}
		}
	}
	return uses
}

// isEntry tells a numbered reference from a numbered point.
func (b *block) isEntry() bool {
	return b.label != "" && (len(b.ids) > 0 || !numberedCitation.MatchString(b.masked) && (hasYear(b.masked) || strings.Contains(b.masked, linkMarker)))
}

// with credits the sentence's quotations to the entry only if it is the sole one cited.
func (u usage) with(line int, sentence string, sole bool) usage {
	if len(u.sentences) < maxSentences {
		u.sentences = append(u.sentences, Sentence{line, words.Shorten(words.Clean(unmask(sentence)), reach)})
	}
	for _, m := range quoted.FindAllStringSubmatch(sentence, maxQuotes-len(u.quotes)) {
		if text := m[1] + m[2]; sole && isQuotation(text) {
			u.quotes = append(u.quotes, text)
		}
	}
	return u
}

var leadingNumbers = lazyregexp.New(`^(?:\[[^\]\pL]{1,80}\] ?)+`)

// citingSentences leaves a number that follows a full stop with the sentence before it.
func citingSentences(text string) []string {
	sentences := words.Sentences(strings.ReplaceAll(text, ".[", ". ["))
	for i := 1; i < len(sentences); i++ {
		numbers := leadingNumbers.FindString(sentences[i])
		if rest := sentences[i][len(numbers):]; rest == "" || startsTitle(rest) {
			sentences[i-1], sentences[i] = sentences[i-1]+numbers, rest
		}
	}
	return sentences
}

func labelsIn(sentence string) (labels []string) {
	for _, m := range numberedCitation.FindAllStringSubmatch(sentence, maxRange) {
		if m[1][0] == '^' {
			labels = append(labels, m[1])
			continue
		}
		for part := range strings.SplitSeq(strings.NewReplacer(" ", "", ";", ",", "–", "-").Replace(m[1]), ",") {
			from, to, _ := strings.Cut(part, "-")
			first, _ := strconv.Atoi(from)
			last, _ := strconv.Atoi(to)
			for n := first; n == first || n <= last && last-first < maxRange; n++ {
				labels = append(labels, strconv.Itoa(n))
			}
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
